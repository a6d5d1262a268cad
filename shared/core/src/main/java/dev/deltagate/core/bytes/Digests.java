package dev.deltagate.core.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The JDK's message digests. */
public final class Digests {
    private Digests() {}

    /** Takes the name of an algorithm that every JDK has. */
    public static MessageDigest named(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has this digest", e);
        }
    }

    /** The SHA-256 of some bytes, in hexadecimal. */
    public static String sha256(byte[] bytes) {
        return HexFormat.of().formatHex(named("SHA-256").digest(bytes));
    }

    public static String sha256(String text) {
        return sha256(text.getBytes(UTF_8));
    }
}
