package dev.deltagate.aws;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.aws.s3.S3Spool;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.StagedRun;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.spool.LocalSpool;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EngineOnAwsTest extends EngineWire {
    @Test
    void keysLongerThanDynamoDbsLimitAreSentChangedAndDeleted() {
        List<String> keys = List.of("€".repeat(400), "x".repeat(1025), "x".repeat(Limits.KEY_BYTES), "short");
        keys.forEach(key -> source.put(key, "a"));
        run();
        assertSettled();

        source.put(keys.get(1), "b");
        source.remove(keys.get(0));
        source.remove(keys.get(2));
        assertThat(run().total(Verdict.DELETED)).isEqualTo(2);
        assertSettled();
    }

    @Test
    void aRecordThatTheQueueCanNeverAcceptBlocksNoOtherAndStaysOwed() {
        fill(15);
        source.put("P3", "x".repeat(1 << 20));
        for (int attempt = 0; attempt < 2; attempt++) {
            Report report = run();
            assertThat(report.status()).isEqualTo(Status.APPLIED);
            assertThat(report.total(Verdict.REJECTED)).isEqualTo(1);
            assertThat(report.warnings()).isNotEmpty();
            assertThat(replay()).hasSize(14).doesNotContainKey("P3");
        }
        source.put("P3", "small again");
        run();
        assertSettled();
    }

    @Test
    void charactersThatSqsForbidsArriveEscaped() {
        source.put("P\uFFFE", "\u0000\u001f\uFFFF😀\uD800");
        assertThat(run().total(Verdict.NEW)).isEqualTo(1);
        assertSettled();
    }

    @Test
    void aMissingQueueIsFoundBeforeAnythingIsClaimed() {
        fill(5);
        queue = queue.replace("queue-", "missing-");
        dynamo.hook(call -> call.text().contains("#head") ? call.error(400, "Claimed") : call.forward());
        assertFails(Kind.SETUP, this::run).hasMessageContaining("does not exist");
    }

    @Test
    void aBigLedgerIsQueriedForASnapshotButNotForASmallPage() {
        fill(12_000);
        run(Mode.BASELINE);

        dynamo.reset();
        try (var spool = new LocalSpool()) {
            var page = engine.page(
                    Run.ofPage(feed, Mode.APPLY, scheduler),
                    export(Map.of("P1", "a", "P2", "b", "other", "a")),
                    Resources.of(outputs(), spool));
            assertThat(page.report().total(Verdict.UNCHANGED)).isEqualTo(1);
        }
        assertThat(dynamo.actions()).doesNotContainKey("Query");
        assertThat(dynamo.readUnits()).isLessThan(12);
        assertThat(replay()).containsOnlyKeys("P2", "other");

        dynamo.reset();
        run();
        assertThat(dynamo.count("Query")).isEqualTo(64);
        assertThat(dynamo.readUnits()).isLessThan(12_000 / 30.0);
        assertThat(dynamo.writeUnits())
                .as("two changes, their heads and the report")
                .isLessThan(12);
    }

    @Test
    void stepsThatShareOnlyABucketMakeOneRunEvenIfEachIsRepeated() {
        fill(40);
        run();
        source.remove("P1");
        source.put("P2", "b");
        var steps = new Steps(Run.ofFiles(feed, Mode.APPLY, scheduler), new S3Uri(emulators.newBucket(), "spool/"));

        assertThat(steps.<Integer>twice(step -> step.open(List.of("export.csv"))))
                .isEqualTo(1);
        steps.twice(step -> {
            step.split(0, part -> export(source));
            return 0;
        });
        IntStream.range(0, StagedRun.TASKS)
                .forEach(task -> steps.twice(step -> {
                    step.plan(task);
                    return task;
                }));
        steps.twice(StagedRun::check).forEach(task -> steps.twice(step -> step.apply(task, 0)));
        Report report = steps.twice(StagedRun::finish);

        assertThat(List.of(report.total(Verdict.CHANGED), report.total(Verdict.DELETED)))
                .containsOnly(1L);
        assertSettled();
    }

    /** Takes each step with a spool of its own, as a function would. */
    private final class Steps {
        private final Run run;
        private final S3Uri prefix;

        Steps(Run run, S3Uri prefix) {
            this.run = run;
            this.prefix = prefix;
        }

        <T> T twice(Function<StagedRun, T> step) {
            once(step);
            return once(step);
        }

        private <T> T once(Function<StagedRun, T> step) {
            try (var spool = new S3Spool(aws, prefix, new LocalSpool())) {
                T result = step.apply(engine.staged(run, Resources.of(outputs(), spool)));
                spool.flush();
                return result;
            }
        }
    }
}
