package dev.deltagate.formats.init;

import dev.deltagate.core.feed.Input;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.record.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Watches a file's last rows for lines that are plainly no records, and words the settings that leave them out. */
final class TableEnd {
    private static final int LINES = 5;
    private static final int LONGEST = 200;
    private static final Pattern LABEL = Pattern.compile("(?i)\\W*(TRL|TRLR|TRAILER|FOOTER|EOF)(\\b|\\d).*");

    /** These may start a record too, unless the line counts the records or is malformed. */
    private static final Pattern WEAK_LABEL = Pattern.compile("(?i)\\W*(T|END|COUNT|TOTAL|9+)\\b.*");

    /** Such as "(2 rows affected)". A record that is broken seldom starts with two words. */
    private static final Pattern SENTENCE = Pattern.compile(
            "[\\W\\d]*\\p{L}+\\W* [^\t]*|\\W*\\d+ \\p{L}+\\W*|(?i:\\W*(rows|records|exported|generated|printed)\\b.*)");

    private static final Pattern TOKEN = Pattern.compile("\\d+|[^\\W\\d]+");

    private final Deque<LastRow> last = new ArrayDeque<>();
    private long rows;

    private record LastRow(List<Value> cells, boolean whole) {
        String text() {
            return cells.stream()
                    .map(Keys::text)
                    .filter(text -> text != null && !text.isBlank())
                    .collect(Collectors.joining("\t"));
        }
    }

    void add(List<Value> cells, boolean whole) {
        rows++;
        last.addFirst(new LastRow(List.copyOf(cells), whole));
        if (last.size() > LINES) {
            last.removeLast();
        }
    }

    /** How many of the last rows are no records. */
    int lines() {
        int lines = 0;
        for (LastRow row : last) {
            String text = row.text().strip();
            boolean weak = text.length() <= LONGEST && WEAK_LABEL.matcher(text).matches();
            boolean trailer = row.whole
                    ? weak && !Character.isDigit(text.charAt(0)) && counting(text, rows - lines - 1) != null
                    : weak
                            || (text.length() <= LONGEST
                                    && SENTENCE.matcher(text).matches());
            if (!trailer && !LABEL.matcher(text).matches()) {
                break;
            }
            lines++;
        }
        return lines < rows ? lines : 0;
    }

    /** The settings to try, the better first: a trailer that counts the records proves each export whole. */
    List<Input> settings(Input input) {
        int lines = lines();
        if (lines == 0 || input.lastLines() > 0) {
            return List.of();
        }
        Input skipping = input.ending(lines, null);
        String trailer = counting(last.getFirst().text(), rows - lines);
        return trailer == null ? List.of(skipping) : List.of(input.ending(lines > 1 ? lines : 0, trailer), skipping);
    }

    /** An expression for lines like this one, up to its count, or null if it does not hold that number. */
    private static @Nullable String counting(String line, long count) {
        List<String> tokens =
                TOKEN.matcher(line).results().map(MatchResult::group).toList();
        var pattern = new StringJoiner("\\W*", "^\\W*", "");
        for (int i = 0; i < tokens.size(); i++) {
            String token = tokens.get(i);
            if (token.matches("0*" + count)) {
                pattern.add("(\\d+)");
                // A line that starts with its count is known by the next word, which may be a plural.
                return i > 0 || tokens.size() == 1
                        ? pattern.toString()
                        : pattern.add(tokens.get(1).replaceFirst("s$", "")).toString();
            }
            pattern.add(Character.isDigit(token.charAt(0)) ? "\\d++" : token);
        }
        return null;
    }
}
