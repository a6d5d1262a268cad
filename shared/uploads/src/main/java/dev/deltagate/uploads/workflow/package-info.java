/** Answers Step Functions: the steps of the stack's state machine, and the tasks of users' own workflows. */
package dev.deltagate.uploads.workflow;
