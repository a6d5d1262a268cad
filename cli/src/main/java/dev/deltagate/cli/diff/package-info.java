/** The {@code diff} command, and the tables that it prints. */
package dev.deltagate.cli.diff;
