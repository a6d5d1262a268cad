/** SQS queues as sinks. */
package dev.deltagate.aws.sqs;
