package dev.deltagate.formats.xml;

import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.io.TextInput;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.Locale;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.ProxyReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** A cursor over XML that reads no DTD or entity, buffers no more than a record, and fails in our own words. */
public final class XmlCursor {
    private static final XMLInputFactory FACTORY = factory();

    private final ReadContext context;
    private final TextInput text;
    private final XMLStreamReader cursor;
    private long sinceEvent;

    public XmlCursor(ReadContext context, TextInput text) throws IOException {
        this(context, text, text);
    }

    /** Reads some of the text's characters. */
    XmlCursor(ReadContext context, TextInput text, Reader part) throws IOException {
        this.context = context;
        this.text = text;
        try {
            cursor = FACTORY.createXMLStreamReader(new ProxyReader(part) {
                @Override
                protected void afterRead(int count) {
                    sinceEvent += count;
                    if (sinceEvent > Limits.RECORD_BYTES + (1 << 16)) {
                        throw DeltagateException.limit(context.uri() + ": an XML tag, text or comment is longer than "
                                + ReadContext.RECORD_LIMIT);
                    }
                }
            });
        } catch (XMLStreamException e) {
            throw explain(e, 1);
        }
    }

    private static XMLInputFactory factory() {
        var factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, 2 * Limits.NESTING);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, Limits.COLUMNS);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, Limits.RECORD_BYTES);
        return factory;
    }

    /** The current event, for looking at; move only with this class. */
    XMLStreamReader at() {
        return cursor;
    }

    public String name() {
        return cursor.getLocalName();
    }

    long line() {
        return cursor.getLocation().getLineNumber();
    }

    /** An attribute of the current element, in any namespace. */
    @Nullable
    public String attribute(String name) {
        return cursor.getAttributeValue(null, name);
    }

    int next() throws IOException {
        try {
            sinceEvent = 0;
            return cursor.next();
        } catch (XMLStreamException e) {
            throw explain(e, line());
        }
    }

    /** Moves to the next child element; false at the end of the parent or of the document. */
    public boolean nextChild() throws IOException {
        int event = next();
        while (event != START_ELEMENT && event != END_ELEMENT && event != END_DOCUMENT) {
            event = next();
        }
        return event == START_ELEMENT;
    }

    /** Moves to the next element at any depth; false at the end of the document. */
    public boolean nextElement() throws IOException {
        while (cursor.getEventType() != END_DOCUMENT) {
            if (next() == START_ELEMENT) {
                return true;
            }
        }
        return false;
    }

    /** Moves to the end of the current element. */
    public void skip() throws IOException {
        while (nextChild()) {
            skip();
        }
    }

    /** Moves to the next start or end of an element, adding the text on the way; true at a start. */
    public boolean textUpToChild(StringBuilder to) throws IOException {
        for (int event = next(); event != END_ELEMENT; event = next()) {
            if (event == START_ELEMENT) {
                return true;
            }
            if (cursor.isCharacters() || event == XMLStreamReader.CDATA || event == XMLStreamReader.SPACE) {
                to.append(cursor.getTextCharacters(), cursor.getTextStart(), cursor.getTextLength());
                if (to.length() > Limits.RECORD_BYTES) {
                    throw context.limit(line(), "a text is longer than " + ReadContext.RECORD_LIMIT);
                }
            }
        }
        return false;
    }

    /** The parser's own messages quote the input. */
    private DeltagateException explain(XMLStreamException e, long fallback) throws IOException {
        long line =
                e.getLocation() == null ? fallback : Math.max(e.getLocation().getLineNumber(), 1);
        if (e.getCause() instanceof CharacterCodingException) {
            return text.invalid(line);
        }
        if (e.getCause() instanceof IOException damage) {
            throw damage;
        }
        String message = String.valueOf(e.getMessage());
        if (message.toLowerCase(Locale.ROOT).contains(") exceeded")) {
            return context.limit(
                    line,
                    "the XML is past the limit of " + Limits.NESTING + " levels of nesting, " + Limits.COLUMNS
                            + " attributes or " + (Limits.RECORD_BYTES >> 20) + " MiB in one");
        }
        if (message.contains("EOF") || message.contains("end of input")) {
            return context.refuse("the XML is cut off, or a tag is never closed");
        }
        return context.refuse(
                line,
                message.contains("entity")
                        ? "an entity is not one of XML's own five; write the character itself, and & as &amp;"
                        : "this is not well-formed XML; look for an unescaped & or <, an unclosed tag, or text before"
                                + " or after the document");
    }
}
