/** Puts together the handling of files that reach S3, and answers the file function's events. */
package dev.deltagate.uploads;
