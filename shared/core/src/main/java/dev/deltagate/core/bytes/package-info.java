/** Compact binary encoding, and a hash table in flat arrays. */
package dev.deltagate.core.bytes;
