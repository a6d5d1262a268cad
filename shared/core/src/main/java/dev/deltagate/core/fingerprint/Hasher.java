package dev.deltagate.core.fingerprint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.feed.View;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A reusable buffer and the digest of what was written to it. For one thread. */
public final class Hasher {
    private final MessageDigest digest;
    private final Encoder input = new Encoder(512);

    public Hasher(View.Hash hash) {
        try {
            digest = MessageDigest.getInstance(hash == View.Hash.MD5 ? "MD5" : "SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has this digest", e);
        }
    }

    /** The SHA-256 of some bytes, in hexadecimal. */
    public static String sha256(byte[] bytes) {
        return HexFormat.of().formatHex(new Hasher(View.Hash.SHA256).digest.digest(bytes));
    }

    public static String sha256(String text) {
        return sha256(text.getBytes(UTF_8));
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
