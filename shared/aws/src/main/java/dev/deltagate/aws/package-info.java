/** The resources of a deployed stack. */
package dev.deltagate.aws;
