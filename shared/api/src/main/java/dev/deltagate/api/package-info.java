/** The HTTP routes, free of any server and of AWS. */
package dev.deltagate.api;
