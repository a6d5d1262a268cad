/** Reads delimited text. */
package dev.deltagate.formats.csv;
