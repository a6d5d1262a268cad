package dev.deltagate.formats.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.spool.TempFile;
import dev.deltagate.formats.xml.XmlCursor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A workbook's table of texts. It can be as large as the sheet, so it is kept outside the heap. */
final class SharedStrings implements AutoCloseable {
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final TempFile texts = new TempFile();
    private final TempFile ends = new TempFile();
    private ByteBuffer mappedTexts = ByteBuffer.allocate(0);
    private ByteBuffer mappedEnds = ByteBuffer.allocate(0);

    void load(String uri, XmlCursor xml) throws IOException {
        var text = new StringBuilder();
        var end = ByteBuffer.allocate(Integer.BYTES);
        while (xml.nextElement()) {
            if (xml.name().equals("si")) {
                text.setLength(0);
                richText(xml, text);
                texts.append(unescape(text.toString()).getBytes(UTF_8));
                ends.append(end.putInt(0, (int) texts.size()).array());
            }
            if (Math.max(texts.size(), ends.size()) > Integer.MAX_VALUE) {
                throw DeltagateException.limit(uri + ": its texts are past the limit of 2 GiB; save it as CSV");
            }
        }
        mappedTexts = texts.map(0, texts.size());
        mappedEnds = ends.map(0, ends.size());
    }

    /** Adds the runs of text in the current element, without their phonetic readings. */
    static void richText(XmlCursor xml, StringBuilder to) throws IOException {
        while (xml.nextChild()) {
            switch (xml.name()) {
                case "t" -> plainText(xml, to);
                case "r" -> richText(xml, to);
                default -> xml.skip();
            }
        }
    }

    static void plainText(XmlCursor xml, StringBuilder to) throws IOException {
        while (xml.textUpToChild(to)) {
            xml.skip();
        }
    }

    /** Characters that XML cannot hold, such as a carriage return, are written as {@code _x000D_}. */
    static String unescape(String text) {
        if (!text.contains("_x")) {
            return text;
        }
        return ESCAPE.matcher(text)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }

    /** Throws IllegalArgumentException if there is no such text. */
    String get(int index) {
        if (index < 0 || index >= mappedEnds.capacity() / Integer.BYTES) {
            throw new IllegalArgumentException();
        }
        int start = index == 0 ? 0 : mappedEnds.getInt((index - 1) * Integer.BYTES);
        byte[] bytes = new byte[mappedEnds.getInt(index * Integer.BYTES) - start];
        mappedTexts.get(start, bytes);
        return new String(bytes, UTF_8);
    }

    @Override
    public void close() {
        try (ends) {
            texts.close();
        }
    }
}
