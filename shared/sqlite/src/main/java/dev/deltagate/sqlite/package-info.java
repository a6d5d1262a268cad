/** The embedded ledger: one SQLite file per feed. */
package dev.deltagate.sqlite;
