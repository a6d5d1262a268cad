package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.report.Explanation;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.spool.LocalSpool;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExplainPageTest {
    @Test
    void aPageThatLacksAKeyOfASnapshotDoesNotDeleteIt() {
        var rig = new Rig("key: [id]\nsnapshot: true\nguard: {deleted: 1}");
        rig.run("id,v", "a,1", "b,1", "c,1");

        try (var spool = new LocalSpool()) {
            Explanation explanation = rig.engine.explain(
                    Run.ofPage(rig.feed, Mode.DRY_RUN, rig),
                    rig.view(),
                    Key.of("a"),
                    List.of(Table.of("id,v", "b,2")),
                    spool);

            assertThat(explanation.hold()).isNull();
            assertThat(explanation.rows())
                    .extracting(Explanation.Finding::verdict)
                    .containsExactly("absent");
        }
    }
}
