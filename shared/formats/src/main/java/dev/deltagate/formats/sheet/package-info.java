/** Reads a workbook of any format as a table: picks the sheet, fills merged cells and turns numbers into text. */
package dev.deltagate.formats.sheet;
