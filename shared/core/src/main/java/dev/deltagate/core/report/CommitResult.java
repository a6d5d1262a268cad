package dev.deltagate.core.report;

/**
 * What became of a commit's tokens.
 *
 * @param superseded tokens that were no longer their key's latest; those records come up again
 */
public record CommitResult(long committed, long superseded) {}
