/** What all other packages use: the one exception, the limits, JSON and the versions of stored formats. */
package dev.deltagate.core.base;
