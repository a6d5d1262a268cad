package dev.deltagate.formats.io;

import static java.util.Objects.requireNonNull;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks the trailer or total with which one part shows that it is whole. A proof that the feed names must be there. */
public final class Proofs {
    private static final Pattern COUNT = Pattern.compile("\\+?0*(\\d{1,15}|\\d{1,3}([,.' ]\\d{3}){1,4})");

    private boolean trailerSeen;
    private boolean totalSeen;

    /** Takes the last line that is not blank, and the number of rows above it. */
    public void trailer(ReadContext context, String text, long line, long rows) {
        Matcher trailer =
                Pattern.compile(requireNonNull(context.input().trailer())).matcher(text);
        // A spreadsheet or a fixed-width layout pads the line.
        if (!trailer.find() && !trailer.reset(Chars.withoutEmptyEnd(text)).find()) {
            throw context.refuse(
                    line,
                    "the last line does not match input.trailer, so the export seems cut off; send the whole file again");
        }
        trailerSeen = true;
        if (trailer.groupCount() > 0) {
            long stated = count(context, line, "the group of input.trailer", trailer.group(1));
            if (stated != rows) {
                throw context.refuse(
                        line,
                        "the trailer counts " + stated + " records, but the file has " + rows
                                + "; send the whole file again, or correct input.trailer");
            }
            context.rows().counted();
        }
    }

    /** Takes the value at {@code input.total}. */
    public void total(ReadContext context, String text, long line) {
        totalSeen = true;
        context.rows().total(count(context, line, "the value at input.total", text));
    }

    /** Called at the end of a part, whatever its format, and even if it is empty. */
    public void requireSeen(ReadContext context) {
        if (context.input().trailer() != null && !trailerSeen) {
            throw context.refuse(
                    "it has no trailer line, which input.trailer asks for; send the whole file again, or remove the setting");
        }
        if (context.input().total() != null && !totalSeen) {
            throw context.refuse(
                    "input.total is \"" + context.input().total()
                            + "\", but there is no such path outside the records; send the whole JSON or XML file again, or correct the setting");
        }
    }

    private static long count(ReadContext context, long line, String what, @Nullable String text) {
        Matcher count = COUNT.matcher(text == null ? "" : text.strip());
        if (!count.matches()) {
            throw context.refuse(line, what + " is not a whole number of records; correct the setting or the export");
        }
        return Long.parseLong(count.group(1).replaceAll("\\D", ""));
    }
}
