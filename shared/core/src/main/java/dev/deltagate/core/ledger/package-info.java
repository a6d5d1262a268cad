/** The ledger's port, and what it holds: an entry per key, a head per shard, and each view's state. */
package dev.deltagate.core.ledger;
