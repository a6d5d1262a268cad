/** Runs the upload at the head of a queue, or hands it to the state machine, and records how it ended. */
package dev.deltagate.uploads.worker;
