/** What every reader needs: bounded streams, decoded text, lines, and errors that name their place. */
package dev.deltagate.formats.io;
