package dev.deltagate.core.base;

/** The stated limits. docs/limits.md says what happens past each. */
public final class Limits {
    public static final int RECORD_BYTES = 8 << 20;
    public static final int COLUMNS = 16_384;
    public static final int NESTING = 100;
    public static final int NUMBER_DIGITS = 1_000;
    public static final int KEY_BYTES = 16 << 10;
    public static final int PAGE_RECORDS = 10_000;
    /** After decompression. */
    public static final int PAGE_BYTES = 32 << 20;
    /** Per file, after decompression. */
    public static final long FILE_BYTES = 64L << 30;

    public static final int PARTS = 10_000;
    public static final int SCOPES = 10_000;
    public static final int VIEWS = 32;

    private Limits() {}
}
