package dev.deltagate.formats.xml;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.record.Value;
import dev.deltagate.formats.io.UnlocatedError;
import dev.deltagate.formats.nested.RecordBudget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLStreamReader;

/** Turns an element into a value. Attributes and children become members, by local name unless two would collide. */
final class XmlValues {
    private static final String TEXT = "#text";
    private static final String ORDER = "#order";

    private final XmlCursor xml;
    private final RecordBudget budget = new RecordBudget(Limits.RECORD_BYTES);
    private final StringBuilder text = new StringBuilder();

    XmlValues(XmlCursor xml) {
        this.xml = xml;
    }

    /** Reads the current element to its end. Throws {@link UnlocatedError} past a limit. */
    Value record() throws IOException {
        budget.reset();
        Value value = element(0);
        if (value instanceof Value.Members) {
            return value;
        }
        boolean empty = !(value instanceof Value.Text content) || content.text().isBlank();
        return new Value.Members(empty ? Map.of() : Map.of(TEXT, value));
    }

    private Value element(int depth) throws IOException {
        budget.value(depth);
        String nil = xml.at().getAttributeValue(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI, "nil");
        Map<QName, Value> attributes = attributes(depth);
        text.setLength(0);
        if (!xml.textUpToChild(text)) {
            Value content = text.isEmpty() && ("true".equals(nil) || "1".equals(nil)) ? Value.Nothing.NULL : text();
            if (attributes.isEmpty()) {
                return content;
            }
            return members(attributes, Map.of(), text.toString().isBlank() ? Map.of() : Map.of(TEXT, content));
        }
        // Text between children is kept piece by piece, since moving it is a change. Indentation is not text.
        var children = new LinkedHashMap<QName, List<Value>>();
        var pieces = new ArrayList<Value>();
        var order = new ArrayList<QName>();
        boolean mixed = false;
        for (boolean more = true; ; more = xml.textUpToChild(text)) {
            boolean blank = text.toString().isBlank();
            mixed |= !blank;
            pieces.add(blank ? Value.Nothing.EMPTY : text());
            if (!more) {
                return members(attributes, children, mixed ? mixedContent(pieces, order) : Map.of());
            }
            order.add(xml.at().getName());
            budget.text(xml.name());
            children.computeIfAbsent(xml.at().getName(), name -> new ArrayList<>(1))
                    .add(element(depth + 1));
            text.setLength(0);
        }
    }

    /** Members have no order, so where the markup in a text has several names, theirs is listed. */
    private static Map<String, Value> mixedContent(List<Value> pieces, List<QName> order) {
        var content = new LinkedHashMap<String, Value>();
        content.put(TEXT, new Value.Items(pieces));
        long names = order.stream().distinct().count();
        if (names > 1) {
            boolean collide = order.stream().map(QName::getLocalPart).distinct().count() < names;
            content.put(
                    ORDER,
                    new Value.Items(order.stream()
                            .<Value>map(name -> new Value.Text(collide ? name.toString() : name.getLocalPart()))
                            .toList()));
        }
        return content;
    }

    private Map<QName, Value> attributes(int depth) {
        XMLStreamReader at = xml.at();
        if (at.getAttributeCount() == 0) {
            return Map.of();
        }
        var attributes = new LinkedHashMap<QName, Value>();
        for (int i = 0; i < at.getAttributeCount(); i++) {
            QName name = at.getAttributeName(i);
            boolean forSchema = name.getNamespaceURI().equals(XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI);
            if (!forSchema || name.getLocalPart().equals("type")) {
                budget.value(depth + 1);
                budget.text(name.getLocalPart());
                attributes.put(name, cell(at.getAttributeValue(i)));
            }
        }
        return attributes;
    }

    private Value text() {
        return cell(text.toString());
    }

    private Value cell(String content) {
        return content.isEmpty() ? Value.Nothing.EMPTY : new Value.Text(budget.text(content));
    }

    private static Value members(
            Map<QName, Value> attributes, Map<QName, List<Value>> children, Map<String, Value> text) {
        var members = new LinkedHashMap<String, Value>();
        attributes.forEach((name, value) -> members.put(name.getLocalPart(), value));
        children.forEach((name, values) -> members.put(name.getLocalPart(), oneOrMany(values)));
        if (members.size() < attributes.size() + children.size()) {
            members.clear();
            qualify(attributes, children, members);
        }
        members.putAll(text);
        return new Value.Members(members);
    }

    /** Where local names collide, attributes get an @ and names in a namespace get their prefix. */
    private static void qualify(Map<QName, Value> attributes, Map<QName, List<Value>> children, Map<String, Value> to) {
        var uses = new LinkedHashMap<String, Integer>();
        attributes.keySet().forEach(name -> uses.merge(name.getLocalPart(), 1, Integer::sum));
        children.keySet().forEach(name -> uses.merge(name.getLocalPart(), 1, Integer::sum));
        attributes.forEach((name, value) -> put(to, uses, "@", name, value));
        children.forEach((name, values) -> put(to, uses, "", name, oneOrMany(values)));
    }

    private static void put(Map<String, Value> to, Map<String, Integer> uses, String mark, QName name, Value value) {
        String label = name.getLocalPart();
        if (uses.getOrDefault(label, 1) > 1) {
            label = mark + (name.getPrefix().isEmpty() ? "" : name.getPrefix() + ":") + label;
        }
        // One prefix may stand for two namespaces.
        to.put(to.containsKey(label) ? mark + "{" + name.getNamespaceURI() + "}" + name.getLocalPart() : label, value);
    }

    private static Value oneOrMany(List<Value> values) {
        return values.size() == 1 ? values.get(0) : new Value.Items(values);
    }
}
