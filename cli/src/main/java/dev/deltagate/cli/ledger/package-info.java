/** The commands that erase and move what a ledger holds. */
package dev.deltagate.cli.ledger;
