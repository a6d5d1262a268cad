/** The port for a run's scratch space, and its form on a local disk. */
package dev.deltagate.core.spool;
