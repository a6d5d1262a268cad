/** The first step: reads the input, and sorts each view's keys and fingerprints into shards. */
package dev.deltagate.core.internal.split;
