package dev.deltagate.core.ledger;

import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;

/**
 * What the ledger holds for one key. Zero or empty means none.
 *
 * @param fingerprint of what the target holds; empty is the resend mark, which matches no record
 * @param edition the number of the {@link Edition} that made the fingerprint, or whose {@code check} is awaited
 * @param expires in epoch seconds
 * @param stamp the sequence of the latest {@code check}, or of a time window's first attempt to send
 * @param missingSince the number of the first snapshot in a row that lacked the key
 * @param named whether a user asked for this very key to be resent, which puts its delete outside the guard
 * @param fields per-field digests, with {@code track-fields}
 */
public record Entry(
        Bytes fingerprint, int edition, long expires, long stamp, long missingSince, boolean named, Bytes fields) {
    public static final Entry RESEND = of(Bytes.EMPTY);

    public static Entry of(Bytes fingerprint) {
        return new Entry(fingerprint, 0, 0, 0, 0, false, Bytes.EMPTY);
    }

    public boolean resend() {
        return fingerprint.isEmpty();
    }

    public boolean expiredAt(long epochMillis) {
        return expires != 0 && expires * 1000 <= epochMillis;
    }

    public Entry expiring(long epochSeconds) {
        return new Entry(fingerprint, edition, epochSeconds, stamp, missingSince, named, fields);
    }

    public Entry stamped(long sequence) {
        return new Entry(fingerprint, edition, expires, sequence, missingSince, named, fields);
    }

    public Entry missing(long snapshot) {
        return new Entry(fingerprint, edition, expires, stamp, snapshot, named, fields);
    }

    public Entry tracking(Bytes digests) {
        return new Entry(fingerprint, edition, expires, stamp, missingSince, named, digests);
    }

    /**
     * The stored form. Reads are billed by size, so the usual entry ends after its fingerprint, and one of edition 0 is
     * written in version 1, which has no edition.
     */
    public byte[] encode() {
        boolean plain = expires == 0 && stamp == 0 && missingSince == 0 && !named && fields.isEmpty();
        int version = edition == 0 ? 1 : StoredFormat.ENTRY.version();
        var out = new Encoder().tag(version << 1 | (plain ? 0 : 1)).sized(fingerprint.array());
        if (version > 1) {
            out.number(edition);
        }
        if (!plain) {
            out.number(expires).number(stamp).number(missingSince).tag(named ? 1 : 0);
            out.sized(fields.array());
        }
        return out.toArray();
    }

    /** Reads exactly one stored entry. */
    public static Entry decode(Decoder in) {
        int first = in.tag();
        int version = StoredFormat.ENTRY.check(first >> 1);
        Bytes fingerprint = in.bytes();
        int edition = version > 1 ? in.count() : 0;
        return (first & 1) == 0
                ? new Entry(fingerprint, edition, 0, 0, 0, false, Bytes.EMPTY)
                : new Entry(fingerprint, edition, in.number(), in.number(), in.number(), in.tag() != 0, in.bytes());
    }
}
