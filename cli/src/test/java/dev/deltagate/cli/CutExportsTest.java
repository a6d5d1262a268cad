package dev.deltagate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.Engine;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.ledger.MemoryLedger;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Change;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.formats.Export;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real readers on the real engine: broken exports send no delete, and healthy ones are never held. */
class CutExportsTest {
    private static final int ROWS = 1_000;
    private static final int CUTS = 60;

    private final Random random = new Random(11);
    private final List<Change> sent = new ArrayList<>();
    private final Engine engine = new Engine(new MemoryLedger(), new SystemScheduler());

    /** A file is its start, each row with {@code between} after all but the last, and its end. */
    enum Layout {
        CSV("csv", "sku,qty\n", "%s,%d", "\n", "\n"),
        CRLF("csv", "sku;qty\r\n", "\"%s\";\"%d\"", "\r\n", "\r\n"),
        KEY_LAST("tsv", "qty\tsku\n", "%2$d\t%1$s", "\n", ""),
        FIXED_WIDTH("txt", "", "%-8s%d", "\n", "\n"),
        JSON_LINES("jsonl", "", "{\"sku\":\"%s\",\"qty\":%d}", "\n", "\n"),
        JSON_OBJECTS("json", "", "{\"sku\":\"%s\",\"qty\":%d}", " ", ""),
        JSON("json", "[", "{\"sku\":\"%s\",\"qty\":%d}", ",\n", "]"),
        XML("xml", "<stock>", "<item><sku>%s</sku><qty>%d</qty></item>", "\n", "</stock>");

        final String extension;
        final String start;
        final String row;
        final String between;
        final String end;

        Layout(String extension, String start, String row, String between, String end) {
            this.extension = extension;
            this.start = start;
            this.row = row;
            this.between = between;
            this.end = end;
        }

        String text(List<Integer> skus, IntUnaryOperator qty) {
            return skus.stream()
                    .map(sku -> row.formatted("P" + sku, qty.applyAsInt(sku)))
                    .collect(Collectors.joining(between, start, end));
        }

        Feed feed() {
            String columns = this == FIXED_WIDTH ? ", input: {columns: [{name: sku, width: 8}, {name: qty}]}" : "";
            return FeedFile.parse("stock", "{key: sku, snapshot: true" + columns + "}");
        }
    }

    @ParameterizedTest
    @EnumSource
    void noCutThatLosesFiveRecordsSendsADelete(Layout layout) {
        List<Integer> skus = IntStream.rangeClosed(1, ROWS).boxed().toList();
        String whole = layout.text(skus, sku -> sku * 7);
        // A cut before the end of this row loses it and the four below.
        int last = layout.text(skus.subList(0, ROWS - 4), sku -> sku * 7).length() - layout.end.length();
        int fifthLast =
                last - layout.row.formatted("P" + (ROWS - 4), (ROWS - 4) * 7).length();
        assertThat(run(layout, Mode.BASELINE, whole)).isEqualTo(Status.APPLIED);

        for (int attempt = 0; attempt < CUTS; attempt++) {
            // Most are in the last tenth, where guard.deleted does not help, and many at its very edge.
            int reach = List.of(40, fifthLast / 10, fifthLast).get(attempt % 3);
            int cut = fifthLast - random.nextInt(reach + 1);

            assertThat(run(layout, Mode.APPLY, whole.substring(0, cut)))
                    .as("cut at %d", cut)
                    .isIn(Status.HELD, Status.FAILED);
            assertThat(sent).as("cut at %d", cut).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aThousandHealthyNightsAreNeverHeld(boolean shuffled) {
        var stock = new TreeMap<Integer, Integer>();
        while (stock.size() < ROWS) {
            stock.put(random.nextInt(1_000_000), 0);
        }
        for (int night = 0; night <= 1_000; night++) {
            var skus = new ArrayList<>(stock.keySet());
            if (shuffled) {
                Collections.shuffle(skus, random);
            }
            assertThat(run(Layout.CSV, Mode.APPLY, Layout.CSV.text(skus, stock::get)))
                    .as("night %d", night)
                    .isEqualTo(Status.APPLIED);
            // One in a hundred goes, as many come, and as many change.
            for (int i = 0; i < ROWS / 100; i++) {
                stock.replace(skus.get(random.nextInt(skus.size())), night + 1);
                stock.remove(skus.get(random.nextInt(skus.size())));
                stock.put(random.nextInt(1_000_000), 0);
            }
        }
        assertThat(sent).anyMatch(change -> change.op() == Verdict.DELETED);
    }

    private Status run(Layout layout, Mode mode, String text) {
        var export =
                new Export("stock", "stock." + layout.extension, () -> new ByteArrayInputStream(text.getBytes(UTF_8)));
        Sink sink = (changes, beforeCall) -> {
            sent.addAll(changes);
            return Answer.allAccepted(changes);
        };
        try (var spool = new LocalSpool()) {
            return engine.run(
                            Run.ofFiles(layout.feed(), mode, engine.scheduler()),
                            List.of(export),
                            Resources.of(view -> sink, spool))
                    .status();
        } catch (DeltagateException e) {
            assertThat(e.kind()).isEqualTo(DeltagateException.Kind.INPUT);
            return Status.FAILED;
        }
    }
}
