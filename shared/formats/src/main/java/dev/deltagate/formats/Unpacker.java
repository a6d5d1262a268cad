package dev.deltagate.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.Input.Format;
import dev.deltagate.formats.csv.DelimitedReader;
import dev.deltagate.formats.fixedwidth.FixedWidthReader;
import dev.deltagate.formats.io.Gunzip;
import dev.deltagate.formats.io.LimitedStream;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.io.TextInput;
import dev.deltagate.formats.io.ZipArchive;
import dev.deltagate.formats.json.JsonLinesReader;
import dev.deltagate.formats.json.JsonReader;
import dev.deltagate.formats.parquet.ParquetReader;
import dev.deltagate.formats.xls.XlsReader;
import dev.deltagate.formats.xlsx.XlsxReader;
import dev.deltagate.formats.xml.XmlReader;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes off gzip and zip, and hands the content to its format's reader. A reader's libraries load when it is called. */
public final class Unpacker {
    private static final int LAYERS = 3;
    private static final int TELLING_BYTES = 2048;
    private static final Map<String, Format> EXTENSIONS = Map.ofEntries(
            Map.entry("json", Format.JSON),
            Map.entry("jsonl", Format.JSONL),
            Map.entry("ndjson", Format.JSONL),
            Map.entry("xml", Format.XML),
            Map.entry("xlsx", Format.XLSX),
            Map.entry("xlsm", Format.XLSX),
            Map.entry("xls", Format.XLS),
            Map.entry("html", Format.XLS),
            Map.entry("htm", Format.XLS),
            Map.entry("parquet", Format.PARQUET),
            Map.entry("pq", Format.PARQUET));

    private Unpacker() {}

    /** Goes by the first bytes, since downloads unpack files without renaming them, and a pipe has no name. */
    static void read(ReadContext context, String fileName, InputStream stream, int layers) throws IOException {
        if (layers > LAYERS) {
            throw context.refuse("it is packed more than " + LAYERS + " times over; unpack it first");
        }
        var in = new BufferedInputStream(new LimitedStream(stream, context.uri(), Limits.FILE_BYTES), 1 << 16);
        in.mark(TELLING_BYTES);
        String magic = new String(in.readNBytes(TELLING_BYTES), ISO_8859_1);
        in.reset();
        String name = fileName.toLowerCase(Locale.ROOT).replaceFirst("(\\.(gz|gzip|zip))+$", "");
        if (magic.startsWith("\u001f\u008b")) {
            try (var content = new Gunzip(in, context.uri())) {
                read(context, name, content, layers + 1);
            }
        } else if (magic.startsWith("PK\3\4") || magic.startsWith("PK\5\6")) {
            ZipArchive.read(context, in, zip -> unzip(context, zip, layers));
        } else if (magic.matches("\u001f|PK?\3?") && !name.equalsIgnoreCase(fileName)) {
            throw new EOFException();
        } else {
            if (!magic.isEmpty()) {
                refuseForeign(context, magic);
                readContent(context, format(context, name, magic), XlsReader.variant(magic), in);
            }
            context.proofs().requireSeen(context);
        }
    }

    private static void readContent(
            ReadContext context, Format format, XlsReader.@Nullable Variant variant, InputStream in)
            throws IOException {
        boolean spreadsheet = variant == XlsReader.Variant.SPREADSHEET_ML
                && format == Format.XML
                && context.input().records() == null;
        if (variant != null && (format == Format.XLS || spreadsheet || variant == XlsReader.Variant.EXCEL_97)) {
            requireWorkbookAllowed(context);
            context.detected().format = Format.XLS;
            XlsReader.read(context, variant, in);
        } else {
            parse(context, format, in);
        }
    }

    private static void requireWorkbookAllowed(ReadContext context) {
        Format given = context.input().format();
        if (given != null && given != Format.XLSX && given != Format.XLS) {
            throw context.refuse("it is a workbook, but input.format names another format");
        }
    }

    static void parse(ReadContext context, Format format, InputStream in) throws IOException {
        // An .xls file that is no workbook is delimited text.
        context.detected().format = format == Format.XLS ? Format.CSV : format;
        switch (format) {
            case CSV, XLS -> DelimitedReader.read(context, TextInput.open(context, in));
            case JSON -> JsonReader.read(context, TextInput.open(context, in));
            case JSONL -> JsonLinesReader.read(context, TextInput.open(context, in));
            case FIXED_WIDTH -> new FixedWidthReader(context, TextInput.open(context, in)).read();
            case XML -> XmlReader.read(context, in);
            case PARQUET -> ParquetReader.read(context, in);
            case XLSX -> throw context.refuse("it is not an .xlsx workbook; correct its extension or input.format");
        }
    }

    private static void unzip(ReadContext context, ZipArchive zip, int layers) throws IOException {
        if (zip.find("[Content_Types].xml") != null) {
            requireWorkbookAllowed(context);
            context.detected().format = Format.XLSX;
            XlsxReader.read(context, zip);
            context.proofs().requireSeen(context);
            return;
        }
        var files = zip.files();
        if (files.size() > 1 && layers > 0) {
            throw context.refuse("an archive of several files is itself packed; unpack the outer layer first");
        }
        for (var file : files) {
            ReadContext part = files.size() == 1 ? context : context.startPart(file.getName());
            try (InputStream content = zip.open(file)) {
                read(part, file.getName(), content, layers + 1);
            }
        }
    }

    private static Format format(ReadContext context, String name, String magic) {
        Format given = context.input().format();
        if (given != null) {
            return given;
        }
        return magic.startsWith("PAR1\u0015")
                ? Format.PARQUET
                : EXTENSIONS.getOrDefault(name.substring(name.lastIndexOf('.') + 1), Format.CSV);
    }

    private static void refuseForeign(ReadContext context, String magic) {
        if (magic.matches("(?s)(\t[\0\2\4\b][\4\6\b\20]\0|MIME-Version:).*")) {
            throw context.refuse("it is a web archive, or a workbook from before Excel 97; save it as .xlsx or CSV");
        }
        if (magic.matches("(?s)(BZh\\d1AY|\u00fd7zXZ|\\(\u00b5/\u00fd|7z\u00bc\u00af|Rar!\u001a).*")) {
            throw context.refuse("of compressed files only gzip and zip are read; unpack it first");
        }
    }
}
