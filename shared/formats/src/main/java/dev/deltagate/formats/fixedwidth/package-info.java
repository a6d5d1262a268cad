/** Reads fixed-width text. */
package dev.deltagate.formats.fixedwidth;
