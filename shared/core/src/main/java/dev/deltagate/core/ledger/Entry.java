package dev.deltagate.core.ledger;

import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;

/**
 * What the ledger holds for one key. Zero or empty means none.
 *
 * @param fingerprint of what the target holds; empty is the mark {@code resend}, which matches no record
 * @param expires in epoch seconds
 * @param stamp the sequence of the latest {@code check}, or of a time window's first attempt to send
 * @param missingSince the number of the first snapshot in a row that lacked the key
 * @param named whether a user asked for this very key to be resent, which puts its delete outside the guard
 * @param fields per-field digests, with {@code track-fields}
 */
public record Entry(Bytes fingerprint, long expires, long stamp, long missingSince, boolean named, Bytes fields) {
    public static final Entry RESEND = of(Bytes.EMPTY);

    public static Entry of(Bytes fingerprint) {
        return new Entry(fingerprint, 0, 0, 0, false, Bytes.EMPTY);
    }

    public boolean resend() {
        return fingerprint.isEmpty();
    }

    public boolean expiredAt(long epochMillis) {
        return expires != 0 && expires * 1000 <= epochMillis;
    }

    public Entry expiring(long epochSeconds) {
        return new Entry(fingerprint, epochSeconds, stamp, missingSince, named, fields);
    }

    public Entry stamped(long sequence) {
        return new Entry(fingerprint, expires, sequence, missingSince, named, fields);
    }

    public Entry missing(long snapshot) {
        return new Entry(fingerprint, expires, stamp, snapshot, named, fields);
    }

    public Entry tracking(Bytes digests) {
        return new Entry(fingerprint, expires, stamp, missingSince, named, digests);
    }

    /** The stored form. The usual entry ends after its fingerprint, because reads are billed by size. */
    public byte[] encode() {
        boolean plain = expires == 0 && stamp == 0 && missingSince == 0 && !named && fields.isEmpty();
        var out = new Encoder()
                .tag(StoredFormat.ENTRY.version() << 1 | (plain ? 0 : 1))
                .sized(fingerprint.array());
        if (!plain) {
            out.number(expires).number(stamp).number(missingSince).tag(named ? 1 : 0);
            out.sized(fields.array());
        }
        return out.toArray();
    }

    /** Reads exactly one stored entry. */
    public static Entry decode(Decoder in) {
        int first = in.tag();
        StoredFormat.ENTRY.check(first >> 1);
        var fingerprint = in.bytes();
        return (first & 1) == 0
                ? of(fingerprint)
                : new Entry(fingerprint, in.number(), in.number(), in.number(), in.tag() != 0, in.bytes());
    }
}
