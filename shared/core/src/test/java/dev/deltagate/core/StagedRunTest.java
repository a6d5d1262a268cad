package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.spool.LocalSpool;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StagedRunTest {
    private static final String FEED = """
            views:
              stock: {key: [sku], snapshot: true, track-fields: true}
              sites: {key: [site], fields: [site], keep: first}
            """;

    private final LocalSpool spool = new LocalSpool();
    private final Rig staged = new Rig(FEED, new Ledger.Tuning(60, 3, 1000, 2));
    private final Rig single = new Rig(FEED);
    private long deadline = Resources.NO_DEADLINE;
    private Run run;

    @AfterEach
    void close() {
        spool.close();
    }

    @Test
    void givesTheSameAsOneProcess() {
        Table[] parts = secondDay();
        List<Integer> tasks = planAll(Mode.APPLY, parts);
        tasks.forEach(task -> assertThat(step().apply(task, 0)).isTrue());

        assertSameAsSingle(step().finish(), parts);
    }

    @Test
    void aFailedTaskIsRetriedWithTheSameCounts() {
        Table[] parts = secondDay();
        List<Integer> tasks = planAll(Mode.APPLY, parts);
        Sink working = staged.sink;
        staged.sink = (messages, beforeCall) -> {
            if (!staged.changes.isEmpty()) {
                throw DeltagateException.unavailable("down", null);
            }
            return working.publish(messages, beforeCall);
        };
        assertThatThrownBy(() -> step().apply(tasks.get(0), 0)).hasMessage("down");
        staged.sink = working;
        tasks.forEach(task -> step().apply(task, 0));

        assertSameAsSingle(step().finish(), parts);
    }

    @Test
    void aTaskThatRunsOutOfTimeGoesOnInTheNextRound() {
        Table[] parts = secondDay();
        List<Integer> tasks = planAll(Mode.APPLY, parts);
        Sink quick = staged.sink;
        staged.sink = (messages, beforeCall) -> {
            staged.sleep(1000);
            return quick.publish(messages, beforeCall);
        };
        int rounds = 0;
        for (int task : tasks) {
            boolean done = false;
            for (int round = 0; !done; round++, rounds++) {
                deadline = staged.now() + 500;
                done = step().apply(task, round);
            }
        }

        assertThat(rounds).isGreaterThan(tasks.size());
        assertSameAsSingle(step().finish(), parts);
    }

    @Test
    void aDryRunPreviewsAtTheEnd() {
        Table[] parts = secondDay();

        assertThat(planAll(Mode.DRY_RUN, parts)).isEmpty();
        assertThat(step().finish().status()).isEqualTo(Status.PREVIEWED);
        assertThat(staged.sent()).containsExactlyInAnyOrderElementsOf(single.run(parts));
    }

    @Test
    void aHeldRunHasNothingToApply() {
        secondDay();

        assertThat(planAll(Mode.APPLY, part(0, 5, sku -> "1"))).isEmpty();
        assertThat(step().finish().status()).isEqualTo(Status.HELD);
        assertThat(staged.sent()).isEmpty();
    }

    @Test
    void duplicatesAreFoundAcrossParts() {
        staged.settings("dedupe: {by: [sku]}");
        planAll(Mode.APPLY, part(0, 3, sku -> "1"), part(2, 4, sku -> "2")).forEach(task -> step().apply(task, 0));

        assertThat(step().finish().total(Verdict.DUPLICATE)).isEqualTo(1);
        assertThat(staged.sent()).containsExactly("new P0,S0,1", "new P1,S1,1", "new P2,S2,1", "new P3,S3,2");
    }

    private Table[] secondDay() {
        staged.run(part(0, 400, sku -> "1"));
        single.run(part(0, 400, sku -> "1"));
        staged.changes.clear();
        staged.asides.clear();
        return new Table[] {part(5, 200, sku -> sku % 2 == 0 ? "1" : "2"), part(190, 500, sku -> "3")};
    }

    private void assertSameAsSingle(Report report, Table[] parts) {
        assertThat(staged.sent()).isNotEmpty().containsExactlyInAnyOrderElementsOf(single.run(parts));
        assertThat(report.views()).isEqualTo(single.report.views());
        assertThat(report.status()).isEqualTo(Status.APPLIED);
        assertThat(staged.asides).hasSameSizeAs(single.asides);
        assertThat(staged.engine.runs().get("items", run.id())).isEqualTo(report);
        assertThat(staged.run(parts)).isEmpty();
    }

    private List<Integer> planAll(Mode mode, Table... parts) {
        run = Run.ofFiles(staged.feed, mode, staged);
        int groups = step().open(List.of(parts).stream().map(Table::uri).toList());
        IntStream.range(0, groups).forEach(group -> step().split(group, part -> parts[part]));
        IntStream.range(0, StagedRun.TASKS).forEach(task -> step().plan(task));
        return step().check();
    }

    private StagedRun step() {
        return staged.engine.staged(run, Resources.of(staged, spool).until(deadline));
    }

    private static Table part(int from, int to, IntFunction<String> qty) {
        var lines = new ArrayList<>(List.of("sku,site,qty"));
        IntStream.range(from, to).forEach(sku -> lines.add("P" + sku + ",S" + sku % 7 + "," + qty.apply(sku)));
        return new Table("part" + from, lines);
    }
}
