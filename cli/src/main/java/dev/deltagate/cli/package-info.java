/** The command line's process. */
package dev.deltagate.cli;
