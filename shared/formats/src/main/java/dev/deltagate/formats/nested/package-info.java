/** What the formats whose records name their own fields have in common. */
package dev.deltagate.formats.nested;
