/** Changes as rows of a CSV or TSV file. */
package dev.deltagate.cli.table;
