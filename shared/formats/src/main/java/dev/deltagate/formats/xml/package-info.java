/** Reads XML. */
package dev.deltagate.formats.xml;
