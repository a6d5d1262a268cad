/** Sends requests to an HTTP target within its rate. It uses nothing of AWS. */
package dev.deltagate.delivery.target;
