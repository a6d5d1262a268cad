/** The port for time, chance and threads, which the simulation replaces, and the pauses between retries. */
package dev.deltagate.core.runtime;
