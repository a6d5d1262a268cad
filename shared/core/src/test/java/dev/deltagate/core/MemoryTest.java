package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How long things are remembered: TTLs, dedupe windows and {@code deletes.after}. */
class MemoryTest {
    @Test
    void aRecordIsRememberedForItsTtlWithFewRenewals() {
        var rig = new Rig("{key: sku, ttl: 30d}");
        var expiries = new HashSet<String>();
        rig.run("sku", "P1");
        for (int night = 0; night < 90; night++) {
            rig.pass(Duration.ofDays(1));
            assertThat(rig.run("sku", "P1")).isEmpty();
            expiries.add(expiry(rig));
        }
        assertThat(expiries).hasSizeBetween(3, 6);

        rig.pass(Duration.ofDays(30).minusSeconds(1));
        assertThat(rig.run("sku", "P1")).isEmpty();
        rig.pass(Duration.ofDays(61));
        assertThat(rig.run("sku", "P1")).containsExactly("new P1");
    }

    @Test
    void aSnapshotStripsTtls() {
        var rig = new Rig("{key: sku, ttl: 30d}");
        rig.run("sku", "P1");

        assertThat(rig.settings("{key: sku, snapshot: true}").run("sku", "P1")).isEmpty();
        assertThat(expiry(rig)).isNull();
    }

    @Test
    void aTimeWindowEndsExactlyAndIsNotRenewed() {
        var rig = new Rig("{ignore: [at], dedupe: {window: 30m}}");

        assertThat(rig.run("who,at", "C1,1", "C1,2")).containsExactly("new C1,1");
        rig.pass(Duration.ofMinutes(30).minusSeconds(1));
        assertThat(rig.run("who,at", "C1,3", "C2,3")).containsExactly("new C2,3");
        assertThat(rig.asides).singleElement().asString().contains("within the dedupe window");
        rig.pass(Duration.ofSeconds(2));
        assertThat(rig.run("who,at", "C1,4", "C2,4")).containsExactly("new C1,4");
    }

    @Test
    void keylessViewsKeepTheInputsOrder() {
        var lines = new ArrayList<>(List.of("n"));
        IntStream.range(0, 600).forEach(row -> lines.add("" + row % 500));
        List<String> expected =
                IntStream.range(0, 500).mapToObj(n -> "new " + n).toList();

        assertThat(new Rig("").run(new Table("t", lines))).isEqualTo(expected);
        assertThat(new Rig("dedupe: {window: 1h}").run(new Table("t", lines))).isEqualTo(expected);
    }

    @Test
    void aRecordWindowStartsOver() {
        var rig = new Rig("dedupe: {max-records: 2}");

        assertThat(rig.run("v", "a", "a", "a", "b", "b")).containsExactly("new a", "new a", "new b", "new b");
        assertThat(rig.report.total(Verdict.DUPLICATE)).isEqualTo(1);
    }

    @Test
    void deletesWaitForEnoughSnapshotsInARow() {
        var rig = new Rig("{key: sku, snapshot: true, deletes: {after: 2}}");
        rig.run("sku", "P1", "P2");

        assertThat(rig.run("sku", "P2")).isEmpty();
        assertThat(rig.run("sku", "P1", "P2")).isEmpty();
        Run run = Run.ofFiles(rig.feed, Mode.APPLY, rig);
        assertThat(rig.run(run, Table.of("sku", "P2"))).isEmpty();
        assertThat(rig.run(run, Table.of("sku", "P2"))).as("a retry").isEmpty();
        assertThat(rig.run("sku", "P2")).containsExactly("deleted P1");
    }

    private static String expiry(Rig rig) {
        return rig.engine.explain(rig.feed, rig.view(), Key.of("P1")).expires();
    }
}
