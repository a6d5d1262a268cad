/** The Lambda function that delivers the change queue's messages. */
package dev.deltagate.functions.delivery;
