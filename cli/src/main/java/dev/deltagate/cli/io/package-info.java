/** The terminal, and the files that commands write. */
package dev.deltagate.cli.io;
