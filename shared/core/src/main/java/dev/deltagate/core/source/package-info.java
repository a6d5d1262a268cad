/** The port through which rows come in. */
package dev.deltagate.core.source;
