package dev.deltagate.core.target;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.record.Columns;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A path and query, in which {@code {field}} stands for a key field. Its value never leaves its segment or query value.
 *
 * @param text empty, or starting with a slash
 */
public record PathTemplate(String text) {
    private static final Pattern FIELD = Pattern.compile("\\{([^{}]+)}");
    private static final Pattern PLAIN = Pattern.compile("(?:[\\w.~!$&'()*+,;=:@/?-]|%\\p{XDigit}{2})*+");

    /** Spells each field as the key does. Throws {@link IllegalArgumentException} with the cause if the path is wrong. */
    public static PathTemplate parse(String text, List<String> key) {
        if (!text.startsWith("/")
                || !PLAIN.matcher(FIELD.matcher(text).replaceAll("x")).matches()) {
            throw new IllegalArgumentException(
                    "expected a path such as \"/products/{sku}\", with other characters escaped as in %20");
        }
        if (FIELD.matcher(text).replaceAll("{}").matches(".*\\?(.*&)?[^=&]*\\{}.*")) {
            throw new IllegalArgumentException("in a query, a key field can only be a value, as in ?sku={sku}");
        }
        return new PathTemplate(FIELD.matcher(text)
                .replaceAll(field -> Matcher.quoteReplacement("{" + keyField(field.group(1), key) + "}")));
    }

    /** The key's own spelling of a field. Throws {@link IllegalArgumentException} if the key lacks it. */
    public static String keyField(String name, List<String> key) {
        return key.stream()
                .filter(field -> Columns.fold(field).equals(Columns.fold(name)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(name + " is not a key field; "
                        + (key.isEmpty() ? "the view has no key" : "the key is " + String.join(", ", key))));
    }

    public List<String> fields() {
        return FIELD.matcher(text).results().map(field -> field.group(1)).toList();
    }

    /** Throws {@link IllegalArgumentException} for a key that would address something else. */
    public String fill(Map<String, String> key) {
        String filled = FIELD.matcher(text).replaceAll(field -> escape(key.get(field.group(1))));
        String[] wanted = segments(FIELD.matcher(text).replaceAll("x"));
        String[] segments = segments(filled);
        for (int i = 0; i < segments.length; i++) {
            // Servers and proxies resolve dots, even escaped ones, and an empty segment is the whole collection.
            if (!segments[i].equals(wanted[i]) && segments[i].length() <= 2 && "..".startsWith(segments[i])) {
                throw new IllegalArgumentException("a key that is empty, . or .. cannot be a segment of a path");
            }
        }
        return filled;
    }

    private static String[] segments(String path) {
        return path.split("\\?", -1)[0].split("/", -1);
    }

    private static String escape(@Nullable String value) {
        if (value == null) {
            throw new IllegalArgumentException("the change was made under another key than the path names");
        }
        // A form's encoding leaves * alone, which some servers take for a wildcard.
        return URLEncoder.encode(value, UTF_8).replace("+", "%20").replace("*", "%2A");
    }
}
