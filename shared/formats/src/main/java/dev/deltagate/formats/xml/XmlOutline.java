package dev.deltagate.formats.xml;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.io.TextInput;
import dev.deltagate.formats.nested.SideLists;
import java.io.IOException;
import java.io.StringReader;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The element paths of a document, which show where its records are when the feed does not say. */
final class XmlOutline {
    private static final int HEAD_CHARACTERS = 1 << 16;
    private static final int PATHS = 10_000;

    /** An element holds more values than any inside it, so an order comes before its lines. */
    private static final Comparator<Element> LIKELIHOOD = Comparator.<Element, Boolean>comparing(
                    element -> element.repeats && element.hasFields)
            .thenComparing(element -> element.hasLeaf)
            .thenComparing(element -> !SideLists.contains(element.path))
            .thenComparingLong(element -> element.values)
            .thenComparingInt(element -> -element.depth);

    private final Map<String, Element> elements = new LinkedHashMap<>();
    private long values;

    private XmlOutline() {}

    /** The likeliest element at the start, or null if the root holds nothing with fields. The text is left unread. */
    static @Nullable Element ofHead(ReadContext context, TextInput text) throws IOException {
        var outline = new XmlOutline();
        var xml = new XmlCursor(context, text, new StringReader(text.peek(HEAD_CHARACTERS)));
        try {
            outline.walk(xml, null, 0);
        } catch (DeltagateException ignored) {
            // The head ends anywhere. A real fault is met again by the real read.
        }
        return outline.likeliest();
    }

    /** The same for the whole text, since a side list may fill its start. */
    static @Nullable Element ofWhole(ReadContext context, TextInput text) throws IOException {
        var outline = new XmlOutline();
        outline.walk(new XmlCursor(context, text), null, 0);
        return outline.likeliest();
    }

    private @Nullable Element likeliest() {
        return elements.values().stream()
                .filter(element -> element.depth > 0 && (element.hasFields || element.repeats))
                .max(LIKELIHOOD)
                .orElse(null);
    }

    private void walk(XmlCursor xml, @Nullable Element parent, int depth) throws IOException {
        Set<String> seen = new HashSet<>();
        while (xml.nextChild()) {
            String path = parent == null ? xml.name() : parent.path + "." + xml.name();
            if (elements.size() >= PATHS && !elements.containsKey(path)) {
                xml.skip();
                continue;
            }
            Element element = elements.computeIfAbsent(path, key -> new Element(key, depth));
            element.repeats |= !seen.add(path);
            element.hasLeaf |= xml.at().getAttributeCount() > 0;
            element.hasFields |= element.hasLeaf;
            if (parent != null) {
                parent.hasFields = true;
            }
            long before = values;
            values += xml.at().getAttributeCount();
            try {
                walk(xml, element, depth + 1);
            } finally {
                values = Math.max(values, before + 1);
                element.values += values - before;
            }
            if (parent != null && !element.hasFields) {
                parent.hasLeaf = true;
            }
        }
    }

    /** All elements at one path. The root has depth 0. */
    static final class Element {
        final String path;
        final int depth;
        private boolean repeats;
        private boolean hasFields;
        private boolean hasLeaf;
        private long values;

        private Element(String path, int depth) {
            this.path = path;
            this.depth = depth;
        }
    }
}
