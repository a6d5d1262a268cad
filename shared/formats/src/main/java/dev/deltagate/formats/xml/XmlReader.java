package dev.deltagate.formats.xml;

import static java.util.Objects.requireNonNullElse;

import dev.deltagate.core.record.Value;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.io.TextInput;
import dev.deltagate.formats.io.UnlocatedError;
import dev.deltagate.formats.nested.RecordEmitter;
import dev.deltagate.formats.nested.WrappedRecords;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.commons.io.input.XmlStreamReader;
import org.jspecify.annotations.Nullable;

/** Streams the elements at {@code input.records}: by default the root's children, if those are plainly the records. */
public final class XmlReader {
    private static final int DECLARATION_BYTES = 1024;
    private static final int LISTED_PATHS = 10;

    private final ReadContext context;
    private final XmlCursor xml;
    private final String path;

    /** The path of the element or attribute that counts the records; empty if the feed names none. */
    private final String total;

    private final RecordEmitter records;
    private final XmlValues values;

    /** Elements off the path that might be records, because they have fields or repeat. */
    private final Set<String> passedOver = new LinkedHashSet<>();

    private long found;
    private @Nullable Value first;
    private boolean rootMatches;

    private XmlReader(ReadContext context, XmlCursor xml, String path) {
        this.context = context;
        this.xml = xml;
        this.path = path;
        total = dotted(requireNonNullElse(context.input().total(), ""));
        records = new RecordEmitter(context);
        values = new XmlValues(xml);
    }

    public static void read(ReadContext context, InputStream bytes) throws IOException {
        TextInput text = decode(context, bytes);
        String given = context.input().records();
        String path = given == null ? guess(context, text) : dotted(given);
        var reader = new XmlReader(context, new XmlCursor(context, text), path);
        reader.walk("");
        if (given == null && !reader.passedOver.isEmpty()) {
            throw context.refuse("it holds several kinds of elements (" + path + " and " + reader.passedOver
                    + "); set input.records to the path of the records");
        }
        if (reader.first instanceof Value.Members only && only.members().size() == 1) {
            String inside = WrappedRecords.listIn(only, context.feed().fieldNames());
            if (inside != null) {
                context.suggest(context.input().at(null, path + "." + inside));
                throw context.refuse(path + " holds the list of records; set input.records to " + path + "." + inside);
            }
        }
        if (given != null && reader.found == 0 && !(reader.rootMatches && reader.passedOver.isEmpty())) {
            throw context.refuse("input.records is \"" + given + "\", but no element has that path, which starts at"
                    + " the root; there are " + reader.passedOver);
        }
    }

    /** A path may be written as in XPath, and with prefixes. */
    private static String dotted(String path) {
        return path.replaceAll("^/|[^./:]*:|@", "").replace('/', '.');
    }

    /** The text, in the encoding that the feed or else the document names. */
    public static TextInput decode(ReadContext context, InputStream bytes) throws IOException {
        var in = new BufferedInputStream(bytes);
        Charset charset = context.input().encoding();
        if (charset == null) {
            in.mark(DECLARATION_BYTES);
            byte[] start = in.readNBytes(DECLARATION_BYTES);
            in.reset();
            try (var declared = XmlStreamReader.builder().setByteArray(start).get()) {
                charset = Charset.forName(declared.getEncoding());
            } catch (IOException | IllegalArgumentException e) {
                throw context.refuse("the XML declaration names no known encoding; set input.encoding");
            }
        }
        return TextInput.open(context, in, charset);
    }

    private static String guess(ReadContext context, TextInput text) throws IOException {
        boolean thorough = context.detected().thorough;
        XmlOutline.Element likeliest = XmlOutline.ofHead(context, text);
        if (likeliest == null) {
            return "";
        }
        if (thorough) {
            likeliest = requireNonNullElse(XmlOutline.ofWhole(context, text), likeliest);
        }
        if (thorough || likeliest.depth > 1) {
            context.suggest(context.input().at(null, likeliest.path));
            throw context.refuse("set input.records to the path of the records, which seems to be " + likeliest.path);
        }
        return likeliest.path;
    }

    private void walk(String parent) throws IOException {
        String previous = "";
        while (xml.nextChild()) {
            String here = parent + xml.name();
            if (here.equals(path)) {
                readRecord();
            } else if (path.startsWith(here + ".") || (path.isEmpty() && parent.isEmpty())) {
                rootMatches = true;
                readTotalAttribute(here);
                walk(here + ".");
            } else if ((total + ".").startsWith(here + ".")) {
                findTotal(here);
            } else {
                passOver(here, parent.isEmpty() || path.isEmpty() || here.equals(previous));
            }
            previous = here;
        }
    }

    /** Reads an element beside the records, on the way to their total. */
    private void findTotal(String here) throws IOException {
        readTotalAttribute(here);
        var text = new StringBuilder();
        while (xml.textUpToChild(text)) {
            findTotal(here + "." + xml.name());
        }
        if (here.equals(total)) {
            context.proofs().total(context, text.toString(), xml.line());
        }
    }

    private void readTotalAttribute(String here) {
        String count = total.startsWith(here + ".") ? xml.attribute(total.substring(here.length() + 1)) : null;
        if (count != null) {
            context.proofs().total(context, count, xml.line());
        }
    }

    private void passOver(String here, boolean notable) throws IOException {
        boolean hasFields = xml.at().getAttributeCount() > 0;
        while (xml.nextChild()) {
            hasFields = true;
            xml.skip();
        }
        if ((notable || hasFields) && passedOver.size() < LISTED_PATHS) {
            passedOver.add(here);
        }
    }

    private void readRecord() throws IOException {
        long line = xml.line();
        Value record;
        try {
            record = values.record();
        } catch (UnlocatedError e) {
            throw context.at(line, e.error());
        }
        first = found++ == 0 ? record : null;
        records.emit(record, line);
    }
}
