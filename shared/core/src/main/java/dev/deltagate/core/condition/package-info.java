/** Tests of a record, written in CEL: preconditions and filters. */
package dev.deltagate.core.condition;
