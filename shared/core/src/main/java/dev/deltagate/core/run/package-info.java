/** What a caller says about a run: its feed, its mode, and what it may use. */
package dev.deltagate.core.run;
