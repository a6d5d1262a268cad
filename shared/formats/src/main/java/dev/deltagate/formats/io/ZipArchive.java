package dev.deltagate.formats.io;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.spool.TempFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A zip archive: a workbook, or a wrapper around files. It is read by its directory, which a cut-off one lacks. */
public final class ZipArchive {

    private final ReadContext context;
    private final ZipFile file;
    private final List<ZipArchiveEntry> entries;
    private final long size;

    private ZipArchive(ReadContext context, ZipFile file, long size) {
        this.context = context;
        this.file = file;
        this.size = size;
        entries = Collections.list(file.getEntries()).stream()
                .filter(entry -> !entry.isDirectory() && !isClutter(entry.getName()))
                .toList();
    }

    /** Opens the archive for as long as the reader needs it. */
    public static void read(ReadContext context, InputStream in, IOConsumer<ZipArchive> reader) throws IOException {
        try (var spill = new TempFile()) {
            spill.copy(in);
            try (ZipFile file = open(context, spill)) {
                reader.accept(new ZipArchive(context, file, spill.size()));
            }
        }
    }

    private static ZipFile open(ReadContext context, TempFile spill) {
        try {
            return ZipFile.builder().setSeekableByteChannel(spill.channel()).get();
        } catch (IOException | IllegalArgumentException e) {
            throw context.refuse("the zip archive or workbook is cut off or damaged; send the whole file again");
        }
    }

    /** What macOS, Windows and Spark add to a folder unasked. */
    private static boolean isClutter(String name) {
        return name.matches(
                "(?is)(.*/)?(__MACOSX/.*|\\._[^/]*|\\.DS_Store|Thumbs\\.db|desktop\\.ini|_SUCCESS|\\.[^/]*\\.crc)");
    }

    /** The files that the archive wraps, in its own order. There is at least one. */
    public List<ZipArchiveEntry> files() {
        if (entries.isEmpty()) {
            throw context.refuse("the zip archive holds no file");
        }
        if (entries.size() > Limits.PARTS) {
            throw DeltagateException.limit(context.uri() + " holds more than the limit of " + Limits.PARTS + " files");
        }
        LimitedStream.checkExpansion(
                context.uri(),
                size,
                entries.stream()
                        .mapToLong(entry -> Math.min(entry.getSize(), Limits.FILE_BYTES))
                        .sum());
        return entries;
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
            throw context.refuse("the zip archive has a password or an unusual compression method; zip it plainly");
        }
        LimitedStream.checkExpansion(context.uri(), Math.min(size, entry.getCompressedSize()), entry.getSize());
        var checksum = new CRC32();
        var content = new LimitedStream(
                new CheckedInputStream(file.getInputStream(entry), checksum), context.uri(), Limits.FILE_BYTES);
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
