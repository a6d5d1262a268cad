/** The ledger in a DynamoDB table. */
package dev.deltagate.aws.dynamodb;
