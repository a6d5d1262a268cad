/** Takes messages from SQS to a target, and deals with dead letters. */
package dev.deltagate.delivery.sqs;
