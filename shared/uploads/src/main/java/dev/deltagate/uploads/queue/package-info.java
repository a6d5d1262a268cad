/** Each feed's queue of uploads, and the lease that lets one worker at a time take from it. */
package dev.deltagate.uploads.queue;
