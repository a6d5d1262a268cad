/** Finds a table's header, and turns the cells below it into rows, for delimited text and workbooks alike. */
package dev.deltagate.formats.table;
