package dev.deltagate.core.internal.job;

import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.bytes.KeyTable;
import dev.deltagate.core.internal.work.Intent;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import java.util.Base64;
import java.util.Optional;

/** All that a commit needs to know about a checked record. Its checksum catches damage; it is not a signature. */
record CheckToken(Keyspace space, Key key, Intent intent) {
    String encode() {
        var out = new Encoder().tag(StoredFormat.CHECK_TOKEN.version());
        out.text(space.feed()).text(space.view()).number(space.generation()).sized(key.utf8());
        out.sized(intent.fingerprint().array()).sized(intent.fields().array()).number(intent.stamp());
        out.number(checksum(out.array(), out.size()));
        return Base64.getUrlEncoder().withoutPadding().encodeToString(out.toArray());
    }

    static Optional<CheckToken> decode(String text) {
        try {
            var in = new Decoder(Base64.getUrlDecoder().decode(text));
            int version = in.tag();
            var token = new CheckToken(
                    new Keyspace(in.text(), in.text(), in.count()),
                    new Key(in.sized()),
                    Intent.commit(in.bytes(), in.bytes(), in.number()));
            boolean intact = checksum(in.array(), in.position()) == in.number() && !in.hasMore();
            return intact && StoredFormat.CHECK_TOKEN.reads(version) ? Optional.of(token) : Optional.empty();
        } catch (IllegalArgumentException | IndexOutOfBoundsException damaged) {
            return Optional.empty();
        }
    }

    private static long checksum(byte[] bytes, int length) {
        return Integer.toUnsignedLong(KeyTable.hash(bytes, 0, length));
    }
}
