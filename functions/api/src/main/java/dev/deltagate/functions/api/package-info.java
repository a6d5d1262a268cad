/** The Lambda function behind API Gateway. */
package dev.deltagate.functions.api;
