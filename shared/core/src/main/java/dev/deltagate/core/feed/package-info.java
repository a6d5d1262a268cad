/** A feed's settings, and the reading and checking of feed files. */
package dev.deltagate.core.feed;
