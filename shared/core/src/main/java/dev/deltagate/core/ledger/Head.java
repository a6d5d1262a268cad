package dev.deltagate.core.ledger;

import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A shard's lock and journal. It never expires.
 *
 * @param seq rises with every write to the head
 * @param owner the lease holder's random token, or 0
 * @param deadline when the lease ends, in epoch milliseconds
 * @param claimed the {@code seq} at which {@code doubt} was claimed, which its messages carry
 * @param doubt keys whose entries may not match the target
 * @param entries at least as many as the shard holds
 * @param expires the epoch second by which all of those will have expired
 */
public record Head(long seq, long owner, long deadline, long claimed, List<Key> doubt, long entries, long expires) {
    /** The head of a shard that was never written. */
    public static final Head NONE = new Head(0, 0, 0, 0, List.of(), 0, 0);

    /** The owner of the heads of a feed that is being copied here. It is even, and the tokens of runs are odd. */
    public static final long COPY = 2;

    /** Whether the shard's entries are an unfinished copy, which nobody else may write to. */
    public boolean copying() {
        return owner == COPY;
    }

    public boolean leased() {
        return owner != 0;
    }

    public long entriesAt(long epochMillis) {
        return expires <= epochMillis / 1000 ? 0 : entries;
    }

    /** The same head with its lease over, for a ledger that knows the holder is dead. */
    public Head lapsed() {
        return new Head(seq, owner, 0, claimed, doubt, entries, expires);
    }

    /** The same doubt under a new or longer lease. */
    public Head leasedTo(long newOwner, long newSeq, long newDeadline) {
        return new Head(newSeq, newOwner, newDeadline, claimed, doubt, entries, expires);
    }

    public byte[] encode() {
        var out = new Encoder().tag(StoredFormat.HEAD.version()).number(seq).number(owner);
        out.number(deadline).number(claimed).number(doubt.size());
        doubt.forEach(key -> out.sized(key.utf8()));
        return out.number(entries).number(expires).toArray();
    }

    public static Head decode(byte[] stored) {
        var in = new Decoder(stored);
        StoredFormat.HEAD.check(in.tag());
        return new Head(in.number(), in.number(), in.number(), in.number(), keys(in), in.number(), in.number());
    }

    private static List<Key> keys(Decoder in) {
        return IntStream.range(0, in.count())
                .mapToObj(index -> new Key(in.sized()))
                .toList();
    }
}
