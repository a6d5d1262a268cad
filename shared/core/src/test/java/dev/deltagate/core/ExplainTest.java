package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.report.Explanation;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.spool.LocalSpool;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ExplainTest {
    private final Rig rig =
            new Rig("{key: sku, snapshot: true, required: qty, track-fields: true, normalize: {sku: lowercase}}");

    @BeforeEach
    void firstDay() {
        rig.run("sku,qty", "P1,1", "P2,1");
    }

    @Test
    void saysWhatTheLedgerHolds() {
        rig.engine.resend(rig.feed, rig.view(), List.of(Keys.parse(rig.view(), "P2")), Resources.NO_DEADLINE);

        assertThat(explain("P1", "P1,1").fingerprint())
                .isEqualTo(rig.changes.get(0).get("fingerprint"));
        assertThat(explain("P2", "P1,1").state()).isEqualTo("resend");
        assertThat(explain("P3", "P1,1").state()).isEqualTo("absent");
    }

    @Test
    void saysWhatEachRowWouldGet() {
        assertThat(findings("P1", "P1,1", "P1,", "P1,1"))
                .containsExactly(
                        "2 unchanged: its compared fields (all fields, normalize [sku] by [lowercase], hash sha256)"
                                + " match what was last stored",
                        "3 rejected: the required field qty is blank",
                        "4 duplicate: repeats line 2");
        assertThat(findings("P1", "P1,2"))
                .containsExactly("2 changed: these fields differ from what was last stored: qty");
        assertThat(findings("P2", "P1,2")).containsExactly("null deleted: the snapshot lacks this key");
        assertThat(findings("P2", "P1,2", "P")).singleElement().asString().contains("malformed");
        assertThat(rig.run("sku,qty", "P1,1", "P2,1")).isEmpty();
    }

    @Test
    void aHoldMeansThatNothingIsSent() {
        Explanation explanation = explain("P1");

        assertThat(explanation.hold()).contains("empty");
        assertThat(explanation.rows().get(0).sent()).isFalse();
    }

    private List<String> findings(String key, String... rows) {
        return explain(key, rows).rows().stream()
                .map(row -> row.line() + " " + row.verdict() + ": " + row.reason())
                .toList();
    }

    private Explanation explain(String key, String... rows) {
        var file = Table.of(("sku,qty\n" + String.join("\n", rows)).split("\n"));
        try (var spool = new LocalSpool()) {
            return rig.engine.explain(
                    Run.ofFiles(rig.feed, Mode.DRY_RUN, rig),
                    rig.view(),
                    Keys.parse(rig.view(), key),
                    List.of(file),
                    spool);
        }
    }
}
