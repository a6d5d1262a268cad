/** Reads Excel workbooks. */
package dev.deltagate.formats.xlsx;
