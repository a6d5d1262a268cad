/** Takes changes to an HTTP target, and learns what became of each. It uses nothing of AWS. */
package dev.deltagate.delivery.target;
