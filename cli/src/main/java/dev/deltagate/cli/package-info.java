/** The command line's process, and the list of its commands. */
package dev.deltagate.cli;
