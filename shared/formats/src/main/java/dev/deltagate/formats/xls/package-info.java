/** Reads what is saved as {@code .xls}: Excel 97 workbooks, SpreadsheetML 2003 and HTML tables. */
package dev.deltagate.formats.xls;
