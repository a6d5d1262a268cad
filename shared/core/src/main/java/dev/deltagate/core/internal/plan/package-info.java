/** The second and third steps: compares each shard with the ledger, and finds what should hold the run. */
package dev.deltagate.core.internal.plan;
