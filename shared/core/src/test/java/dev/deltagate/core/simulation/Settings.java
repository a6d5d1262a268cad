package dev.deltagate.core.simulation;

import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One version of a feed whose settings change, and of its export's columns. */
record Settings(Kind kind, Variant variant) {
    private static final Map<Settings, Feed> FEEDS = new ConcurrentHashMap<>();

    Feed feed() {
        return FEEDS.computeIfAbsent(
                this, same -> FeedFile.parse("items", "key: [sku]\n" + kind.yaml + "\n" + variant.yaml));
    }

    boolean newKey() {
        return variant == Variant.NEW_KEY || variant == Variant.NEW_KEY_IGNORING_B;
    }

    /** The row as this version's export has it. */
    Product exported(Product row) {
        return variant == Variant.NO_COLUMN_B ? new Product(row.sku(), row.a(), "") : row;
    }

    /** Whether the two rows are one to these settings and columns. */
    boolean same(Product one, Product other) {
        return switch (variant) {
            case NO_COLUMN_B, IGNORING_B, ONLY_A, NEW_KEY_IGNORING_B -> one.a().equals(other.a());
            case LOWERCASE_A -> one.a().equalsIgnoreCase(other.a()) && one.b().equals(other.b());
            case PLAIN, MD5, NEW_KEY -> one.equals(other);
        };
    }

    @Override
    public String toString() {
        return kind + " " + variant;
    }

    /** What stays the same throughout a schedule. */
    enum Kind {
        KEYED("track-fields: true"),
        SNAPSHOT("snapshot: true\nallow-pages: true"),
        PATIENT_SNAPSHOT("snapshot: true\nallow-pages: true\ndeletes: {after: 2}");

        private final String yaml;

        Kind(String yaml) {
            this.yaml = yaml;
        }
    }

    /** What changes. */
    enum Variant {
        PLAIN(""),
        NO_COLUMN_B(""),
        IGNORING_B("ignore: [b]"),
        ONLY_A("fields: [a]"),
        LOWERCASE_A("normalize: {a: [lowercase]}"),
        MD5("hash: md5"),
        NEW_KEY("normalize: {sku: [trim]}"),
        NEW_KEY_IGNORING_B("normalize: {sku: [trim]}\nignore: [b]");

        private final String yaml;

        Variant(String yaml) {
            this.yaml = yaml;
        }
    }
}
