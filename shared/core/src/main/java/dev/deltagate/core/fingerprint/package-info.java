/** Turns a row into its key and the digest of its compared fields, as docs/fingerprints.md specifies. */
package dev.deltagate.core.fingerprint;
