/** Keeps requests to a rate, within one process or across many. */
package dev.deltagate.delivery.target.rate;
