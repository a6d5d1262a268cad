/** The HTTP API on this machine. */
package dev.deltagate.cli.serve;
