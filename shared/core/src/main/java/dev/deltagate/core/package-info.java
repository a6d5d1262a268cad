/** The engine that every entry point calls: whole, or step by step for the state machine. */
package dev.deltagate.core;
