/** Reads Parquet. */
package dev.deltagate.formats.parquet;
