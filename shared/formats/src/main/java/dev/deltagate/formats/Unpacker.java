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
import dev.deltagate.formats.xlsx.XlsxReader;
import dev.deltagate.formats.xml.XmlReader;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Map;

/** Takes off gzip and zip, and hands the content to its format's reader. A reader's libraries load when it is called. */
public final class Unpacker {
    private static final int LAYERS = 3;
    private static final Map<String, Format> EXTENSIONS = Map.of(
            "json", Format.JSON,
            "jsonl", Format.JSONL,
            "ndjson", Format.JSONL,
            "xml", Format.XML,
            "xlsx", Format.XLSX,
            "xlsm", Format.XLSX,
            "parquet", Format.PARQUET,
            "pq", Format.PARQUET);

    private Unpacker() {}

    static void readPart(ReadContext context, String fileName, InputStream in, int layers) throws IOException {
        read(context, fileName, in, layers);
        context.proofs().requireSeen(context);
    }

    /** Goes by the first bytes, since downloads unpack files without renaming them, and a pipe has no name. */
    private static void read(ReadContext context, String fileName, InputStream stream, int layers) throws IOException {
        if (layers > LAYERS) {
            throw context.refuse("it is packed more than " + LAYERS + " times over; unpack it first");
        }
        var in = new BufferedInputStream(new LimitedStream(stream, context.uri(), Limits.FILE_BYTES), 1 << 16);
        in.mark(8);
        String magic = new String(in.readNBytes(8), ISO_8859_1);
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
        } else if (!magic.isEmpty()) {
            refuseForeign(context, magic);
            parse(context, format(context, name, magic), in);
        }
    }

    static void parse(ReadContext context, Format format, InputStream in) throws IOException {
        context.detected().format = format;
        switch (format) {
            case CSV -> DelimitedReader.read(context, TextInput.open(context, in));
            case JSON -> JsonReader.read(context, TextInput.open(context, in));
            case JSONL -> JsonLinesReader.read(context, TextInput.open(context, in));
            case FIXED_WIDTH -> new FixedWidthReader(context, TextInput.open(context, in)).read();
            case XML -> XmlReader.read(context, in);
            case PARQUET -> ParquetReader.read(context, in);
            case XLSX -> throw context.refuse("it is not an .xlsx workbook; correct its extension or input.format");
        }
    }

    private static void unzip(ReadContext context, ZipArchive zip, int layers) throws IOException {
        Format given = context.input().format();
        if (zip.find("[Content_Types].xml") == null) {
            try (InputStream content = zip.open(zip.onlyEntry())) {
                read(context, zip.onlyEntry().getName(), content, layers + 1);
            }
        } else if (given == null || given == Format.XLSX) {
            context.detected().format = Format.XLSX;
            XlsxReader.read(context, zip);
        } else {
            throw context.refuse("it is a workbook, but input.format names another format");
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
        if (magic.startsWith("\u00d0\u00cf\u0011\u00e0")) {
            throw context.refuse("it is an old .xls workbook or has a password; save it as .xlsx or CSV, without one");
        }
        if (magic.matches("(?s)(BZh\\d1AY|\u00fd7zXZ|\\(\u00b5/\u00fd|7z\u00bc\u00af|Rar!\u001a).*")) {
            throw context.refuse("of compressed files only gzip and zip are read; unpack it first");
        }
    }
}
