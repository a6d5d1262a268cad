package dev.deltagate.formats.io;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.Input.Format;
import dev.deltagate.formats.Unpacker;
import dev.deltagate.formats.xlsx.XlsxReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A zip archive: a workbook, or a wrapper around one file. It is read by its directory, which a cut-off one lacks. */
public final class ZipArchive {
    private static final int LISTED_NAMES = 10;

    private final ReadContext reading;
    private final ZipFile file;
    private final List<ZipArchiveEntry> entries;
    private final long size;

    private ZipArchive(ReadContext reading, ZipFile file, long size) {
        this.reading = reading;
        this.file = file;
        this.size = size;
        entries = Collections.list(file.getEntries()).stream()
                .filter(entry -> !entry.isDirectory() && !isClutter(entry.getName()))
                .toList();
    }

    public static void read(ReadContext reading, InputStream in, int layers) throws IOException {
        try (var spill = new TempFile()) {
            spill.copy(in);
            try (ZipFile file = open(reading, spill)) {
                new ZipArchive(reading, file, spill.size()).read(layers);
            }
        }
    }

    private static ZipFile open(ReadContext reading, TempFile spill) {
        try {
            return ZipFile.builder().setSeekableByteChannel(spill.channel()).get();
        } catch (IOException | IllegalArgumentException e) {
            throw reading.refuse("the zip archive or workbook is cut off or damaged; send the whole file again");
        }
    }

    /** What macOS and Windows add to a folder unasked. */
    private static boolean isClutter(String name) {
        return name.matches("(?is)(.*/)?(__MACOSX/.*|\\._[^/]*|\\.DS_Store|Thumbs\\.db|desktop\\.ini)");
    }

    private void read(int layers) throws IOException {
        Format given = reading.input().format();
        if (find("[Content_Types].xml") != null) {
            if (given != null && given != Format.XLSX) {
                throw reading.refuse("it is a workbook, but input.format names another format");
            }
            reading.findings().format = Format.XLSX;
            XlsxReader.read(reading, this);
        } else if (entries.size() == 1) {
            try (InputStream content = open(entries.get(0))) {
                Unpacker.read(reading, entries.get(0).getName(), content, layers + 1);
            }
        } else {
            var names = entries.stream().limit(LISTED_NAMES).map(ZipArchiveEntry::getName);
            throw reading.refuse("a zip archive must hold exactly one file, or be an .xlsx workbook; this one holds "
                    + entries.size() + ": " + names.toList());
        }
    }

    @Nullable
    public ZipArchiveEntry find(String name) {
        return entries.stream()
                .filter(entry -> entry.getName().equalsIgnoreCase(name))
                .findFirst()
                .orElse(null);
    }

    /** The entry's content. The library checks neither its size nor its checksum. */
    public InputStream open(ZipArchiveEntry entry) throws IOException {
        if (!file.canReadEntryData(entry)
                || (entry.getMethod() != 0 && entry.getMethod() != 8 && entry.getMethod() != 9)) {
            throw reading.refuse("the zip archive has a password or an unusual compression method; zip it plainly");
        }
        LimitedStream.checkExpansion(reading.uri(), Math.min(size, entry.getCompressedSize()), entry.getSize());
        var checksum = new CRC32();
        var content = new LimitedStream(
                new CheckedInputStream(file.getInputStream(entry), checksum), reading.uri(), Limits.FILE_BYTES);
        return new ProxyInputStream(content) {
            @Override
            protected void afterRead(int count) throws IOException {
                if (content.count() > entry.getSize() || (count < 0 && checksum.getValue() != entry.getCrc())) {
                    throw new ZipException("an entry does not match its size or checksum");
                }
            }
        };
    }
}
