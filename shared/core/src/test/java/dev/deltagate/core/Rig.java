package dev.deltagate.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.ledger.MemoryLedger;
import dev.deltagate.core.report.PageResult;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Message;
import dev.deltagate.core.sink.MessageSink;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.source.Source;
import dev.deltagate.core.spool.LocalSpool;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** An engine on an in-memory ledger, with a clock that moves only when told and outputs that tests can read. */
final class Rig extends SystemScheduler implements Outputs {
    final AtomicLong clock = new AtomicLong(1_800_000_000_000L);
    final MemoryLedger ledger;
    final List<Map<?, ?>> changes = new ArrayList<>();
    final List<Map<?, ?>> asides = new ArrayList<>();
    Engine engine;
    Feed feed;
    Report report;
    Sink sink = collect(changes);

    Rig(String settings) {
        this(settings, new Ledger.Tuning(60, 100, 32 << 10, 4));
    }

    Rig(String settings, Ledger.Tuning tuning) {
        ledger = new MemoryLedger(tuning, clock::get);
        engine = new Engine(ledger, this);
        settings(settings);
    }

    Rig settings(String yaml) {
        feed = FeedFile.parse("items", yaml);
        return this;
    }

    View view() {
        return feed.views().get(0);
    }

    /** Returns what was sent, as "op key" or, with several views, "view op key". */
    List<String> run(String... lines) {
        return run(Mode.APPLY, Table.of(lines));
    }

    List<String> run(Source... parts) {
        return run(Mode.APPLY, parts);
    }

    List<String> run(Mode mode, Source... parts) {
        return run(Run.ofFiles(feed, mode, this), parts);
    }

    List<String> run(Run run, Source... parts) {
        try (var spool = new LocalSpool()) {
            report = engine.run(run, List.of(parts), fresh(spool));
        }
        return sent();
    }

    PageResult page(Mode mode, String... lines) {
        try (var spool = new LocalSpool()) {
            PageResult page = engine.page(Run.ofPage(feed, mode, this), Table.of(lines), fresh(spool));
            report = page.report();
            return page;
        }
    }

    List<String> sent() {
        return changes.stream().map(this::label).toList();
    }

    void pass(Duration time) {
        sleep(time.toMillis());
    }

    private Resources fresh(LocalSpool spool) {
        changes.clear();
        asides.clear();
        clock.incrementAndGet();
        return Resources.of(this, spool);
    }

    private String label(Map<?, ?> message) {
        Map<?, ?> shown = (Map<?, ?>) (message.get("key") != null ? message.get("key") : message.get("record"));
        return (feed.views().size() > 1 ? message.get("view") + " " : "") + message.get("op") + " "
                + shown.values().stream().map(String::valueOf).collect(Collectors.joining(","));
    }

    static MessageSink collect(List<Map<?, ?>> into) {
        return (messages, beforeCall) -> {
            beforeCall.run();
            for (Message message : messages) {
                into.add(Json.readMap(new String(message.body().array(), UTF_8)));
            }
            return Answer.allAccepted(messages);
        };
    }

    @Override
    public long now() {
        return clock.get();
    }

    @Override
    public void sleep(long millis) {
        clock.addAndGet(millis);
    }

    @Override
    public Sink changes(View view) {
        return sink;
    }

    @Override
    public Sink duplicates(View view) {
        return collect(asides);
    }

    @Override
    public Sink rejects(View view) {
        return collect(asides);
    }

    @Override
    public Outputs rehearsal() {
        return this;
    }
}
