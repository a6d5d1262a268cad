package dev.deltagate.formats;

import static dev.deltagate.formats.Read.export;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.formats.init.FeedProposal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Seeded. {@code -Dfuzz.rounds=N} runs longer. */
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 200);
    private static final byte[] MARKS = "\",;|\t\r\n {}[]<>/&:\\\u001a\u00000é".getBytes(UTF_8);

    @ParameterizedTest
    @FieldSource("dev.deltagate.formats.LargeExports#EXTENSIONS")
    void damagedFilesAreReadOrRefusedAndNeverCrash(String extension) throws IOException {
        byte[] sample = Files.readAllBytes(Samples.stock(extension));
        for (int seed = 0; seed < ROUNDS; seed++) {
            var export = export("in." + extension, damage(sample, new Random(seed * 7919L)));
            try {
                if (seed % 4 == 0) {
                    FeedFile.parse("test", FeedProposal.of(export));
                } else {
                    Read.of(Samples.feed(extension), export);
                }
            } catch (DeltagateException e) {
                assertThat(e.kind()).as("seed %d: %s", seed, e).isIn(Kind.INPUT, Kind.LIMIT);
            } catch (RuntimeException e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
    }

    private static byte[] damage(byte[] sample, Random random) {
        byte[] bytes =
                random.nextInt(4) == 0 ? Arrays.copyOf(sample, 1 + random.nextInt(sample.length)) : sample.clone();
        for (int left = random.nextInt(5); left >= 0; left--) {
            int at = random.nextInt(random.nextBoolean() ? bytes.length : Math.min(bytes.length, 60));
            bytes[at] = random.nextInt(5) == 0 ? (byte) random.nextInt() : MARKS[random.nextInt(MARKS.length)];
        }
        return bytes;
    }

    @Test
    void anyTableSurvivesAnyDelimiterLineEndTrailerAndReadSize() {
        List<String> pieces = List.of("a", "é", "😀", ",", ";", "|", "\t", "\"", "\n", "\r\n", " ", "0");
        for (int seed = 0; seed < ROUNDS; seed++) {
            var random = new Random(seed * 7919L);
            String delimiter = pick(List.of(",", ";", "|", "\t"), random);
            String end = pick(List.of("\n", "\r\n", "\r"), random);
            var lines = new ArrayList<>(List.of("sku" + delimiter + "note"));
            var wanted = new ArrayList<String>();
            for (int row = random.nextInt(300); row >= 0; row--) {
                var note = new StringBuilder();
                random.ints(random.nextInt(5), 0, pieces.size()).forEach(i -> note.append(pieces.get(i)));
                boolean quoted = note.toString().matches("(?s)\".*|.*[\\r\\n" + delimiter + "].*");
                lines.add(
                        "P" + row + delimiter + (quoted ? '"' + note.toString().replace("\"", "\"\"") + '"' : note));
                wanted.add("sku=P" + row + " note=" + note);
            }
            int trailer = random.nextInt(2);
            String text = String.join(end, lines) + (end + "\"END").repeat(trailer) + end.repeat(random.nextInt(2));
            var export = new Export("in", "in", () -> new ByteArrayInputStream(text.getBytes(UTF_8)) {
                @Override
                public synchronized int read(byte[] to, int offset, int length) {
                    return super.read(to, offset, Math.min(length, 1 + random.nextInt(50)));
                }
            });
            String feed = (random.nextBoolean() ? "key: [sku]\n" : "") + "input: {skip-last: " + trailer + "}";
            assertThat(Read.of(feed, export).rows).as("seed %d", seed).isEqualTo(wanted);
        }
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
