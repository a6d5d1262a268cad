package dev.deltagate.core.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.bytes.KeyTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record's identity in the ledger: non-empty, well-formed UTF-8 text of up to {@code Limits.KEY_BYTES}. */
public final class Key implements Comparable<Key> {
    public static final int SHARDS = 64;
    public static final List<Integer> ALL_SHARDS =
            IntStream.range(0, SHARDS).boxed().toList();

    private final byte[] utf8;
    private final int hash;

    /** Shares the array. */
    public Key(byte[] utf8) {
        this.utf8 = utf8;
        this.hash = KeyTable.hash(utf8, 0, utf8.length);
    }

    public static Key of(String text) {
        return new Key(text.getBytes(UTF_8));
    }

    /** One part is the key as it stands. Several are joined by commas, with a backslash before their own , and \. */
    public static Key ofParts(List<String> parts) {
        Stream<String> escaped =
                parts.stream().map(part -> part.replace("\\", "\\\\").replace(",", "\\,"));
        return of(parts.size() == 1 ? parts.get(0) : escaped.collect(Collectors.joining(",")));
    }

    /** Stored ledgers depend on this: the shard is the top six bits of the key's {@link KeyTable#hash}. */
    public static int shardOf(int hash) {
        return hash >>> 26;
    }

    /** Undoes {@link #ofParts}. */
    public List<String> parts(boolean composite) {
        String text = text();
        if (!composite) {
            return List.of(text);
        }
        var parts = new ArrayList<String>();
        var part = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == ',') {
                parts.add(part.toString());
                part.setLength(0);
            } else {
                part.append(next == '\\' && i + 1 < text.length() ? text.charAt(++i) : next);
            }
        }
        parts.add(part.toString());
        return parts;
    }

    /** How many bytes of a composite key its first parts take, with the comma after them. */
    public static int prefixLength(byte[] utf8, int length, int parts) {
        int at = 0;
        for (int left = parts; left > 0 && at < length; at++) {
            left -= utf8[at] == ',' ? 1 : 0;
            at += utf8[at] == '\\' ? 1 : 0;
        }
        return Math.min(at, length);
    }

    /** The scope of this many fields that the key lies in, as the text that all of that scope's keys start with. */
    public String scope(int fields) {
        return fields == 0 ? "" : new String(utf8, 0, prefixLength(utf8, utf8.length, fields), UTF_8);
    }

    /** This key's slot in a table, or -1. */
    public int slotIn(KeyTable table) {
        return table.find(hash, utf8, 0, utf8.length);
    }

    public int shard() {
        return shardOf(hash);
    }

    public byte[] utf8() {
        return utf8;
    }

    public String text() {
        return new String(utf8, UTF_8);
    }

    @Override
    public int compareTo(Key other) {
        return Arrays.compareUnsigned(utf8, other.utf8);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Key key && Arrays.equals(utf8, key.utf8);
    }

    /** The stable {@link KeyTable#hash}. */
    @Override
    public int hashCode() {
        return hash;
    }

    /** Keys are record values, so they stay out of logs. */
    @Override
    public String toString() {
        return "key#" + Integer.toHexString(hash);
    }
}
