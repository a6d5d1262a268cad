package dev.deltagate.formats;

import static dev.deltagate.formats.Read.assertRefused;
import static dev.deltagate.formats.Read.export;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.feed.Input.Format;
import dev.deltagate.core.source.RowWriter;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.io.input.BrokenInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class ExportTest {
    private static final String CSV = "sku,qty\nP1,5\nP2,8\n";
    private static final List<String> CLEAN = List.of("sku=P1 qty=5", "sku=P2 qty=8");
    private static final String EXTENSIONS = "dev.deltagate.formats.LargeExports#EXTENSIONS";

    @Test
    void gzipMayHaveSeveralMembersAndArriveAByteAtATime() {
        byte[] packed = Packed.gzip("sku,qty\nP1,5\n", "", "P2,8\n");
        assertThat(Read.of("{}", export("in.csv.gz", packed)).rows).isEqualTo(CLEAN);
        var trickle = new Export("-", "-", () -> new ByteArrayInputStream(packed) {
            @Override
            public synchronized int read(byte[] to, int offset, int length) {
                return super.read(to, offset, Math.min(length, 1));
            }
        });
        assertThat(Read.of("{}", trickle).rows).isEqualTo(CLEAN);
    }

    @Test
    void gzipThatIsCutOffAnywhereOrFollowedByAnythingFailsWhole() {
        int boundary = Packed.gzip("sku,qty\nP1,5\n").length;
        byte[] packed = Packed.gzip("sku,qty\nP1,5\n", "P2,8\n");
        for (int length = 1; length < packed.length + 40; length++) {
            if (length != boundary && length != packed.length) {
                assertRefused("{}", export("in.csv.gz", Arrays.copyOf(packed, length)), "cut off");
            }
        }
    }

    @Test
    void aZipHoldsOneFileWhoseNameGivesTheFormat() {
        byte[] zip = Packed.zip(Map.of("d/", "", "d/in.jsonl", "{\"a\":1}", "__MACOSX/d/._in.jsonl", "x"));
        assertThat(Read.of("{}", export("in.zip", zip)).rows).containsExactly("a=#1");
        assertThat(Read.of("{}", export("in.zip", zip)).parts).isEmpty();
        assertRefused("{}", export("in.zip", Packed.zip(Map.of("d/", ""))), "no file");
    }

    @Test
    void eachOfSeveralFilesInAZipIsAPartWithItsOwnTrailer() {
        var files = new TreeMap<>(Map.of(
                "_SUCCESS", "", "a.csv", "sku,qty\nP1,5\nEND\n", "b.jsonl", "{\"sku\":\"P2\",\"qty\":\"8\"}\nEND\n"));
        var read = Read.of("input: {trailer: END}", export("in.zip", Packed.zip(files)));

        assertThat(read.rows).isEqualTo(CLEAN);
        assertThat(read.parts).containsExactly("in.zip!/a.csv", "in.zip!/b.jsonl");
        files.put("c.csv", "");
        assertRefused("input: {trailer: END}", export("in.zip", Packed.zip(files)), "in.zip!/c.csv", "input.trailer");
    }

    @Test
    void aZipThatIsCutOffOrFailsItsChecksumFailsWhole() {
        byte[] zip = Packed.zip(Map.of("in.csv", CSV));
        for (int length = 1; length < zip.length; length += 3) {
            assertRefused("{}", export("in.zip", Arrays.copyOf(zip, length)), "cut off");
        }
        zip[new String(zip, ISO_8859_1).indexOf("PK\1\2") + 16]++;
        assertRefused("{}", export("in.zip", zip), "checksum");
    }

    @ParameterizedTest
    @FieldSource(EXTENSIONS)
    void aFileOfNoBytesHasNoRows(String extension) {
        assertThat(Read.rows(Samples.feed(extension), "in." + extension, "")).isEmpty();
    }

    @Test
    void aMissingFileIsBadInput(@TempDir Path folder) {
        assertRefused("{}", Export.of(folder.resolve("in.csv")), "no such file");
        assertRefused("{}", Export.of(folder), "folder");
    }

    @ParameterizedTest
    @FieldSource(EXTENSIONS)
    void aFailingStreamIsNeverBadContent(String extension) throws IOException {
        byte[] start = Arrays.copyOf(Files.readAllBytes(Samples.stock(extension)), 200);
        String feed = Samples.feed(extension);
        assertRefused(feed, failingAfter(extension, start, new EOFException("reset")), Kind.UNAVAILABLE, "reset");
        var own = new DeltagateException(Kind.BUSY, "the stream's own");
        assertThatThrownBy(() -> Read.of(feed, failingAfter(extension, start, own)))
                .isSameAs(own);
    }

    private static Export failingAfter(String extension, byte[] start, Throwable failure) {
        InputStream in = new SequenceInputStream(new ByteArrayInputStream(start), new BrokenInputStream(failure) {
            @Override
            public void close() {}
        });
        return new Export("in", "in." + extension, () -> in);
    }

    @ParameterizedTest
    @FieldSource(EXTENSIONS)
    void whatTheRowsThrowPassesUnchanged(String extension) {
        for (RuntimeException stop : List.of(new IllegalArgumentException(), DeltagateException.limit("stop"))) {
            var rows = (RowWriter) Proxy.newProxyInstance(
                    RowWriter.class.getClassLoader(), new Class<?>[] {RowWriter.class}, (proxy, method, arguments) -> {
                        if (!method.getName().equals("header")) {
                            throw stop;
                        }
                        return null;
                    });
            var feed = FeedFile.parse("test", Samples.feed(extension));
            assertThatThrownBy(() -> Export.of(Samples.stock(extension)).read(feed, rows))
                    .isSameAs(stop);
        }
    }

    @Test
    void pagesIgnoreFileSettingsAndNeedNoHeavyLibrary() throws Exception {
        var light = new ArrayList<URL>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            if (!entry.matches(
                    ".*(parquet|woodstox|stax2|commons-(compress|lang3|codec)|aircompressor|poi-|jsoup).*\\.jar")) {
                light.add(Path.of(entry).toUri().toURL());
            }
        }
        try (var loader = new URLClassLoader(light.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            var pages = (Supplier<?>)
                    loader.loadClass(Pages.class.getName()).getConstructor().newInstance();
            assertThat(pages.get()).isEqualTo(List.of(CLEAN, List.of("sku=P1"), List.of("sku=P1")));
        }
    }

    public static final class Pages implements Supplier<List<List<String>>> {
        @Override
        public List<List<String>> get() {
            String feed = Samples.feed("txt");
            byte[] json = "{\"sku\":\"P1\"}".getBytes(UTF_8);
            return List.of(
                    Read.of(feed, Export.ofPage("page", Packed.gzip(CSV), Format.CSV, true)).rows,
                    Read.of(Samples.feed("json"), Export.ofPage("page", json, Format.JSON, false)).rows,
                    Read.of(feed, Export.ofPage("page", json, Format.JSONL, false)).rows);
        }
    }
}
