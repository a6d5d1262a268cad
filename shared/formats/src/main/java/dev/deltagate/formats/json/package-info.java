/** Reads JSON documents and JSON Lines. */
package dev.deltagate.formats.json;
