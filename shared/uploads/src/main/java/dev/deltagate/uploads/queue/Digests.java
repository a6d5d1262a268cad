package dev.deltagate.uploads.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Hasher;
import java.util.HexFormat;

/** Makes names of a fixed length and alphabet from users' text. */
public final class Digests {
    private Digests() {}

    public static String hex(String text) {
        return hex(text.getBytes(UTF_8));
    }

    public static String hex(byte[] bytes) {
        var hasher = new Hasher(View.Hash.SHA256);
        hasher.start().raw(bytes);
        return HexFormat.of().formatHex(hasher.finish());
    }
}
