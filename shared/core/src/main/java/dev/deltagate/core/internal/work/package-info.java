/** What the steps of a run share and hand to each other. */
package dev.deltagate.core.internal.work;
