/** The port through which changes leave, and the forms that they take. */
package dev.deltagate.core.sink;
