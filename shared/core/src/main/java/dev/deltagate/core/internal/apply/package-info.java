/** The fourth step: sends changes and stores their fingerprints, under a lease on each shard. */
package dev.deltagate.core.internal.apply;
