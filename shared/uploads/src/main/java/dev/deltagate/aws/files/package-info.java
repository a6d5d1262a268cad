/** The two error names that users' workflows catch, which must keep this package. */
package dev.deltagate.aws.files;
