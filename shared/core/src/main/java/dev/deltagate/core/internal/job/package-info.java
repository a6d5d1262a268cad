/** Takes a run through its steps, and does the engine's other jobs: explain, commit and resend. */
package dev.deltagate.core.internal.job;
