package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Change;
import dev.deltagate.core.sink.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SinkAnswersTest {
    private final Rig rig = new Rig("key: sku");

    @Test
    void aSinkGetsEachChangeWithItsParts() {
        var seen = new ArrayList<Change>();
        rig.sink = (changes, beforeCall) -> {
            seen.addAll(changes);
            return Answer.allAccepted(changes);
        };
        rig.settings("{key: [site, sku], normalize: {sku: [trim]}}").run("site,sku,qty", "A, P1,5", "B,P2,6");

        Change first = seen.get(0);
        assertThat(first.op()).isEqualTo(Verdict.NEW);
        assertThat(first.key()).containsExactly(Map.entry("site", "A"), Map.entry("sku", "P1"));
        assertThat(first.record().value(1)).isEqualTo(new Value.Text(" P1"));
        assertThat(first.origin().line()).isEqualTo(2);
        assertThat(first.toString()).doesNotContain("P1");
    }

    @Test
    void whatWasAcceptedStaysStoredWhenTheSinkGivesUpOnAnother() {
        Sink working = rig.sink;
        rig.sink = (changes, beforeCall) -> List.of(Answer.ACCEPTED, Answer.notYet("throttled"), Answer.ACCEPTED);
        assertThatThrownBy(() -> rig.run("sku,qty", "P1,1", "P2,1", "P3,1")).hasMessage("throttled");

        rig.sink = working;
        assertThat(rig.run("sku,qty", "P1,1", "P2,1", "P3,1")).containsExactly("changed P2");
    }

    @Test
    void aSlowSinksBatchesAreStoredOneByOne() {
        Sink working = rig.sink;
        rig.sink = new Sink() {
            @Override
            public List<Answer> publish(List<Change> changes, Runnable beforeCall) {
                if (changes.get(0).key().containsValue("P3")) {
                    throw DeltagateException.unavailable("down", null);
                }
                return Answer.allAccepted(changes);
            }

            @Override
            public int batchSize() {
                return 2;
            }
        };
        assertThatThrownBy(() -> rig.run("sku,qty", "P1,1", "P2,1", "P3,1")).hasMessage("down");

        rig.sink = working;
        assertThat(rig.run("sku,qty", "P1,1", "P2,1", "P3,1")).containsExactly("changed P3");
    }
}
