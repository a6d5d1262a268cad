/** A feed's HTTP target as checked settings, and the CEL that maps records to it. Nothing here opens a connection. */
package dev.deltagate.core.target;
