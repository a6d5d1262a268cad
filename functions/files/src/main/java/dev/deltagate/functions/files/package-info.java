/** The Lambda functions for S3 and Step Functions. */
package dev.deltagate.functions.files;
