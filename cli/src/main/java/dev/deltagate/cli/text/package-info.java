/** Reports and explanations, as people read them. */
package dev.deltagate.cli.text;
