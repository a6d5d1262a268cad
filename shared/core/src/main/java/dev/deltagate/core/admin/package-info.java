/** What is done to a ledger outside runs: erasing keys or a feed, and copying a feed to another ledger. */
package dev.deltagate.core.admin;
