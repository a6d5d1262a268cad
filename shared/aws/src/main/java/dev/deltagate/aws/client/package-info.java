/** The SDK's clients, with the retries, error messages and metering that all adapters share. */
package dev.deltagate.aws.client;
