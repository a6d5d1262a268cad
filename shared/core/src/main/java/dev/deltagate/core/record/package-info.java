/** Rows, their columns and their values, in a form that can be hashed and spooled without decoding. */
package dev.deltagate.core.record;
