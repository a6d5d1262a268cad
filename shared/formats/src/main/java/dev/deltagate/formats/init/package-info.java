/** Proposes a feed file for an export. */
package dev.deltagate.formats.init;
