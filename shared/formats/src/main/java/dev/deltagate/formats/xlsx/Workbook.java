package dev.deltagate.formats.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.feed.Input;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.io.TextInput;
import dev.deltagate.formats.io.ZipArchive;
import dev.deltagate.formats.sheet.CellFormat;
import dev.deltagate.formats.xml.XmlCursor;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;

/** What the sheets of an .xlsx file share: their names, the texts, the number formats and the date system. */
final class Workbook implements AutoCloseable {
    /** Far more than Excel allows of sheets or formats. */
    private static final int DEFINITIONS = 200_000;

    private final ReadContext context;
    private final ZipArchive zip;
    private final List<Sheet> sheets = new ArrayList<>();
    private final List<CellFormat> styles = new ArrayList<>();
    private final SharedStrings strings = new SharedStrings();
    private boolean from1904;

    record Sheet(String name, String part, boolean visible) {}

    private record Link(String id, String type, String part) {}

    /** Reads a part of the archive. */
    interface PartReader {
        void read(XmlCursor xml) throws IOException;
    }

    Workbook(ReadContext context, ZipArchive zip) {
        this.context = context.with(Input.DEFAULT);
        this.zip = zip;
    }

    void load() throws IOException {
        String main = links("").stream()
                .filter(link -> link.type.endsWith("/officeDocument") && link.part.endsWith(".xml"))
                .map(Link::part)
                .findFirst()
                .orElseThrow(() -> context.refuse("it is not an .xlsx workbook; save it as one, or as CSV"));
        var parts = new HashMap<String, String>();
        for (Link link : links(main)) {
            parts.put(link.id, link.part);
            if (link.type.endsWith("/sharedStrings") && zip.find(link.part) != null) {
                read(link.part, xml -> strings.load(context.uri(), xml));
            } else if (link.type.endsWith("/styles")) {
                read(link.part, this::loadStyles);
            }
        }
        read(main, xml -> loadSheets(xml, parts));
        if (sheets.isEmpty()) {
            throw context.refuse("it is not an .xlsx workbook, or has no sheet");
        }
    }

    List<Sheet> sheets() {
        return sheets;
    }

    String sharedText(int index) {
        return strings.get(index);
    }

    String number(String stored, int style) {
        return (style >= 0 && style < styles.size() ? styles.get(style) : CellFormat.GENERAL).show(stored, from1904);
    }

    void read(String part, PartReader reader) throws IOException {
        ZipArchiveEntry entry = zip.find(part);
        if (entry == null) {
            throw context.refuse("the workbook is damaged: it lacks its part " + part);
        }
        try (InputStream in = zip.open(entry)) {
            reader.read(new XmlCursor(context, TextInput.open(context, in, UTF_8)));
        }
    }

    private List<Link> links(String part) throws IOException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        var links = new ArrayList<Link>();
        read(folder + "_rels/" + part.substring(folder.length()) + ".rels", xml -> {
            while (nextDefinition(xml, links.size())) {
                String target = attribute(xml, "Target");
                String name = target.startsWith("/") ? target.substring(1) : folder + target;
                links.add(new Link(attribute(xml, "Id"), attribute(xml, "Type"), name));
            }
        });
        return links;
    }

    private void loadSheets(XmlCursor xml, Map<String, String> parts) throws IOException {
        while (nextDefinition(xml, sheets.size())) {
            if (xml.name().equals("workbookPr")) {
                from1904 |= attribute(xml, "date1904").matches("1|true");
            } else if (xml.name().equals("sheet")) {
                boolean visible = attribute(xml, "state").matches("|visible");
                sheets.add(new Sheet(attribute(xml, "name"), parts.getOrDefault(attribute(xml, "id"), ""), visible));
            }
        }
    }

    private void loadStyles(XmlCursor xml) throws IOException {
        var custom = new HashMap<String, CellFormat>();
        while (nextDefinition(xml, custom.size())) {
            if (xml.name().equals("numFmt")) {
                custom.putIfAbsent(attribute(xml, "numFmtId"), CellFormat.of(attribute(xml, "formatCode")));
            } else if (xml.name().equals("cellXfs")) {
                while (xml.nextChild() && styles.size() < DEFINITIONS) {
                    String id = attribute(xml, "numFmtId");
                    styles.add(custom.getOrDefault(
                            id, CellFormat.builtIn(id.matches("\\d{1,2}") ? Integer.parseInt(id) : 0)));
                    xml.skip();
                }
            }
        }
    }

    private boolean nextDefinition(XmlCursor xml, int soFar) throws IOException {
        if (soFar > DEFINITIONS) {
            throw context.limit(1, "the workbook has more than the limit of " + DEFINITIONS + " sheets or formats");
        }
        return xml.nextElement();
    }

    /** Excel keeps names and formats to 255 characters. */
    private String attribute(XmlCursor xml, String name) {
        String value = Objects.requireNonNullElse(xml.attribute(name), "");
        if (value.length() > 1024) {
            throw context.refuse("the workbook is damaged: a " + name + " is too long");
        }
        return value;
    }

    @Override
    public void close() {
        strings.close();
    }
}
