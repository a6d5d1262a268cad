/** A ledger for runs that store nothing. */
package dev.deltagate.core.scratch;
