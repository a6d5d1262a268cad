/** The options that commands share, and the feed, ledger, inputs and outputs that they open. */
package dev.deltagate.cli.options;
