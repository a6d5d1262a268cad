package dev.deltagate.core.fingerprint;

import dev.deltagate.core.bytes.Digests;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.feed.View;
import java.security.MessageDigest;

/** A reusable buffer and the digest of what was written to it. For one thread. */
public final class Hasher {
    private final MessageDigest digest;
    private final Encoder input = new Encoder(512);

    public Hasher(View.Hash hash) {
        digest = Digests.named(hash == View.Hash.MD5 ? "MD5" : "SHA-256");
    }

    /** Empties the buffer and returns it. */
    public Encoder start() {
        return input.resize(0);
    }

    public byte[] finish() {
        digest.update(input.array(), 0, input.size());
        return digest.digest();
    }
}
