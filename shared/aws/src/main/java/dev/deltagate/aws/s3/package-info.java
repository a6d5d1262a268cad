/** Objects, feed files and a shared spool in S3. */
package dev.deltagate.aws.s3;
