package dev.deltagate.aws;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.aws.dynamodb.DynamoLedger;
import dev.deltagate.aws.sqs.QueueOutputs;
import dev.deltagate.aws.sqs.SqsSinks;
import dev.deltagate.core.Engine;
import dev.deltagate.core.Table;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.source.Source;
import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.emulators.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The real engine on the real adapters, with a source of keys and values that a test edits between runs. */
abstract class EngineWire extends Wire {
    final Engine engine = new Engine(new DynamoLedger(aws, emulators.newTable()), scheduler);
    final SqsSinks sinks = new SqsSinks(aws, null);
    final Map<String, String> source = new TreeMap<>();
    Feed feed = FeedFile.parse("items", "{key: [sku], snapshot: true, allow-pages: true, guard: {deleted: 100%}}");
    String queue = emulators.newFifoQueue();
    Target target = Target.inOrder();

    static Source export(Map<String, String> rows) {
        var lines = new ArrayList<>(List.of("sku,value"));
        rows.forEach((key, value) -> lines.add(key + "," + value));
        return new Table("export.csv", lines);
    }

    void fill(int count) {
        IntStream.range(0, count).forEach(i -> source.put("P" + i, "a"));
    }

    Outputs outputs() {
        return new QueueOutputs(sinks, queue);
    }

    Report run() {
        return run(Mode.APPLY);
    }

    Report run(Mode mode) {
        try (var spool = new LocalSpool()) {
            return engine.run(
                    Run.ofFiles(feed, mode, scheduler), List.of(export(source)), Resources.of(outputs(), spool));
        }
    }

    /** Applies what is in the queue, and returns what the target then holds. */
    Map<String, String> replay() {
        var held = new TreeMap<String, String>();
        target.apply(emulators.drain(queue)).records().forEach((key, row) -> held.put(key, (String) row.get("value")));
        return held;
    }

    void assertSettled() {
        assertThat(replay()).isEqualTo(source);
        run();
        assertThat(emulators.drain(queue)).as("sent by one more run").isEmpty();
    }
}
