/** An export as a source of rows. It unpacks the bytes and picks the format's reader. */
package dev.deltagate.formats;
