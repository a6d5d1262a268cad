/** Compares two exports with two runs of the engine, and pairs each change with the record it replaces. */
package dev.deltagate.core.diff;
