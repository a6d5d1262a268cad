package dev.deltagate.formats.xls;

import dev.deltagate.core.feed.Input;
import dev.deltagate.core.spool.TempFile;
import dev.deltagate.formats.io.LimitedStream;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.sheet.Book;
import dev.deltagate.formats.sheet.SheetReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the three kinds of workbook that go by the name .xls. Each kind's library loads only when it is met. */
public final class XlsReader {
    private static final Pattern MARKUP = Pattern.compile("[\\s\\x80-\\xff]*+<[?!a-zA-Z]");
    private static final Pattern SPREADSHEET =
            Pattern.compile("<(\\w+:)?Workbook\\s[^>]*urn:schemas-microsoft-com:office:spreadsheet");

    /** What an .xls file really is. */
    public enum Variant {
        EXCEL_97,
        SPREADSHEET_ML,
        HTML
    }

    private XlsReader() {}

    /** Judges a file's first bytes, given as Latin-1. Returns null if they start none of these. */
    public static @Nullable Variant variant(String start) {
        if (start.startsWith("\u00d0\u00cf\u0011\u00e0")) {
            return Variant.EXCEL_97;
        }
        String text = start.replace("\0", "");
        if (!MARKUP.matcher(text).lookingAt()) {
            return null;
        }
        return SPREADSHEET.matcher(text).find() ? Variant.SPREADSHEET_ML : Variant.HTML;
    }

    public static void read(ReadContext context, Variant variant, InputStream in) throws IOException {
        // Rows are left out of the table, not lines of its markup.
        ReadContext whole = context.with(Input.DEFAULT.as(null, context.input().encoding()));
        try (var file = new TempFile()) {
            file.copy(variant == Variant.EXCEL_97 ? new LimitedStream(in, context.uri(), Excel97Book.BYTES) : in);
            Book book = switch (variant) {
                case EXCEL_97 -> sheets -> Excel97Book.read(whole, file, sheets);
                case SPREADSHEET_ML -> sheets -> SpreadsheetMlBook.read(whole, file.stream(), sheets);
                case HTML -> sheets -> HtmlBook.read(whole, file.stream(), sheets);
            };
            SheetReader.read(context, book);
        }
    }
}
