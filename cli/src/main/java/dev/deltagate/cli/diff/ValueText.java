package dev.deltagate.cli.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.cli.io.Screen;
import dev.deltagate.cli.io.Terminal;
import dev.deltagate.core.record.RowJson;
import dev.deltagate.core.record.Value;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Values as styled text, in which nothing is invisible and nothing can act on a terminal. For one thread. */
final class ValueText {
    static final AttributedStyle OLD = AttributedStyle.DEFAULT.foreground(AttributedStyle.RED);
    static final AttributedStyle NEW = AttributedStyle.DEFAULT.foreground(AttributedStyle.GREEN);
    static final AttributedStyle FAINT = AttributedStyle.DEFAULT.faint();

    /** A screen skips a shared start that is longer than this, so that cutting a value never hides its difference. */
    private static final int LONGEST_LEAD = 36;

    private static final int LEAD_KEPT = 16;

    /** Formatting characters, other than the joiners that scripts and emoji need. */
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cf}&&[^\\u200C\\u200D]]");

    private final RowJson json = new RowJson();
    private final Screen screen;

    ValueText(Screen screen) {
        this.screen = screen;
    }

    static AttributedString styled(String text, AttributedStyle style) {
        return new AttributedString(harmless(text), style);
    }

    AttributedString of(Value value, AttributedStyle style) {
        return value instanceof Value.Nothing ? AttributedString.EMPTY : styled(text(value, false), style);
    }

    /** The old value and the new, with the part in which they differ marked. */
    List<AttributedString> sideBySide(ValueChange change) {
        // The text "5" and the number 5 would look alike.
        boolean quoted = text(change.before(), false).equals(text(change.after(), false));
        String before = harmless(text(change.before(), quoted));
        String after = harmless(text(change.after(), quoted));
        int[] old = before.codePoints().toArray();
        int[] now = after.codePoints().toArray();
        int start = Math.max(0, Arrays.mismatch(old, now));
        int end = 0;
        while (start + end < Math.min(old.length, now.length)
                && old[old.length - 1 - end] == now[now.length - 1 - end]) {
            end++;
        }
        return List.of(marked(old, start, end, OLD), marked(now, start, end, NEW));
    }

    /** The values share so many characters at their start and their end. */
    private AttributedString marked(int[] value, int start, int end, AttributedStyle style) {
        if (value.length == 0) {
            return new AttributedString("(empty)", FAINT);
        }
        int skipped = screen.showsOutput() && start > LONGEST_LEAD ? start - LEAD_KEPT : 0;
        return new AttributedStringBuilder()
                .append(skipped > 0 ? "…" : "", FAINT)
                .append(new String(value, skipped, start - skipped), style)
                .append(
                        new String(value, start, value.length - start - end),
                        start + end > 0 ? style.bold().underline() : style)
                .append(new String(value, value.length - end, end), style)
                .toAttributedString();
    }

    private String text(Value value, boolean quoted) {
        if (value instanceof Value.Text text) {
            boolean padded = text.text().isEmpty()
                    || text.text().strip().length() < text.text().length();
            return quoted || padded ? '"' + text.text() + '"' : text.text();
        }
        return value instanceof Value.Nothing
                ? ""
                : new String(json.render(out -> RowJson.write(out, value)).array(), UTF_8);
    }

    private static String harmless(String text) {
        String visible =
                Terminal.escape(text.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t"));
        return INVISIBLE
                .matcher(visible)
                .replaceAll(found -> Matcher.quoteReplacement(
                        String.format("\\u%04x", found.group().codePointAt(0))));
    }
}
