/** A class per command. Each reads its options, calls the engine and prints the result. */
package dev.deltagate.cli.command;
