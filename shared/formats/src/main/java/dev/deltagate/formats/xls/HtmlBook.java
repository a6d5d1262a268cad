package dev.deltagate.formats.xls;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.io.TextInput;
import dev.deltagate.formats.sheet.Book;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.input.ProxyReader;
import org.apache.commons.io.input.SequenceReader;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;

/** Streams the tables of an HTML page, each as a sheet. Nothing that the page names is loaded. */
final class HtmlBook {
    /** HTML parsers close whatever is left open, so only the place where this lands shows that a table was cut off. */
    private static final String END_ID = "deltagate-end";

    private static final String END = "><tr><script id=" + END_ID + "></script>";
    private static final int TAGS_PER_ROW = 8 * Limits.COLUMNS;

    private final ReadContext context;
    private final Book.Sheets wanted;
    private final Map<Element, HtmlTable> open = new HashMap<>();
    private int tables;
    private boolean whole;

    // What the parser holds since it last let go of an element.
    private long characters;
    private int tags;

    private HtmlBook(ReadContext context, Book.Sheets wanted) {
        this.context = context;
        this.wanted = wanted;
    }

    static void read(ReadContext context, InputStream in, Book.Sheets wanted) throws IOException {
        var book = new HtmlBook(context, wanted);
        TextInput text = TextInput.open(context, in);
        try (var parser = new StreamParser(Parser.htmlParser())) {
            parser.parse(book.bounded(new SequenceReader(text, new StringReader(END))), "")
                    .iterator()
                    .forEachRemaining(book::closed);
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CharacterCodingException) {
                throw text.invalid(1);
            }
            throw e.getCause();
        }
        if (!book.whole) {
            throw context.refuse("the HTML is cut off, or a table is never closed; send the whole file again");
        }
    }

    private void closed(Element element) {
        List<Element> parents = element.parents();
        if (parents.size() > Limits.NESTING) {
            throw context.limit(1, "the HTML is nested deeper than the limit of " + Limits.NESTING);
        }
        List<Element> around =
                parents.stream().filter(parent -> parent.nameIs("table")).toList();
        whole |= element.id().equals(END_ID) && around.isEmpty();
        if (element.nameIs("table")) {
            table(element).end();
            open.remove(element);
            around.forEach(outer -> table(outer).refuseInnerTable());
        } else if (element.nameIs("tr") && !around.isEmpty()) {
            table(around.get(0)).add(element);
        } else if (!around.isEmpty() || parents.size() < 2) {
            return;
        }
        release(element);
    }

    private HtmlTable table(Element element) {
        return open.computeIfAbsent(element, key -> {
            tables++;
            return new HtmlTable(
                    context, wanted.open(element.id().isEmpty() ? String.valueOf(tables) : element.id(), true));
        });
    }

    /** Keeps memory to one row, without the line ends between rows piling up. */
    private void release(Element element) {
        for (Node before = element.previousSibling();
                before != null && !(before instanceof Element);
                before = element.previousSibling()) {
            before.remove();
        }
        element.remove();
        characters = 0;
        tags = 0;
    }

    private Reader bounded(Reader text) {
        return new ProxyReader(text) {
            @Override
            public int read(char[] to, int offset, int length) throws IOException {
                int count = super.read(to, offset, length);
                for (int i = offset; i < offset + count; i++) {
                    tags += to[i] == '<' ? 1 : 0;
                }
                characters += count;
                if (characters > Limits.RECORD_BYTES || tags > TAGS_PER_ROW) {
                    throw DeltagateException.limit(context.uri() + ": a row of the HTML is past "
                            + ReadContext.RECORD_LIMIT + " or of " + TAGS_PER_ROW + " tags");
                }
                return count;
            }
        };
    }
}
