package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.sink.Sink;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResendRunTest {
    private final Rig rig =
            new Rig("{key: sku, snapshot: true, guard: {deleted: 1}}", new Ledger.Tuning(60, 2, 32 << 10, 1));

    @Test
    void aRunIsRepeatedWithItsDeletesAWeekLater() {
        rig.run("sku,qty", "P1,1", "P2,1", "P3,1", "P4,1", "P5,1");
        String[] today = {"sku,qty", "P1,2", "P4,1", "P5,1", "P6,1"};
        rig.run(Mode.FORCE, Table.of(today));
        String run = rig.report.run();
        rig.pass(Duration.ofDays(7));
        rig.run(today);

        assertThat(resend("last")).containsEntry("default", 0L);
        assertThat(resend(run)).containsEntry("default", 4L);
        assertThat(rig.run(today)).containsExactlyInAnyOrder("changed P1", "changed P6", "deleted P2", "deleted P3");
        assertThat(rig.run(today)).isEmpty();
    }

    @Test
    void anOrderInATimeWindowIsRepeatedUnderItsOwnId() {
        rig.settings("dedupe: {window: 30m}").run("who", "C1");
        Object id = rig.changes.get(0).get("id");

        resend("last");

        assertThat(rig.run("who", "C1")).containsExactly("new C1");
        assertThat(rig.changes.get(0).get("id")).isEqualTo(id);
        assertThat(rig.run("who", "C1")).isEmpty();
    }

    @Test
    void aRunWhoseKeysAreGoneIsRefused() {
        rig.run(Stock.of(2));
        rig.pass(Duration.ofDays(9));

        assertThatThrownBy(() -> resend("last")).hasMessageContaining("no longer kept");
        assertThatThrownBy(() -> resend("other")).hasMessageContaining("no such run");
    }

    @Test
    void aFailedRunSaysWhatItSentAndCanBeRepeated() {
        Sink working = rig.sink;
        rig.sink = (changes, beforeCall) -> {
            if (rig.changes.size() == 4) {
                throw DeltagateException.unavailable("down", null);
            }
            return working.publish(changes, beforeCall);
        };
        assertThatThrownBy(() -> rig.run(Stock.of(9))).hasMessage("down");

        assertThat(rig.engine.runs().recent("items", 1).get(0).total(Verdict.NEW))
                .isEqualTo(4);
        assertThat(resend("last")).containsEntry("default", 4L);
        rig.sink = working;
        assertThat(rig.run(Stock.of(9))).hasSize(9);
    }

    private Map<String, Long> resend(String run) {
        return rig.engine.resendRun(rig.feed, run, Resources.NO_DEADLINE);
    }
}
