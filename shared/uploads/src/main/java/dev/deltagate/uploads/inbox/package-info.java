/** What lies in the inbox bucket: which objects start a run, their versions, and manifests. */
package dev.deltagate.uploads.inbox;
