package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictsTest {
    @Test
    void onlyWhatChangedIsSent() {
        var rig = new Rig("{key: sku, snapshot: true}");

        assertThat(rig.run("sku,qty", "P1,5", "P2,8", "P3,1")).containsExactly("new P1", "new P2", "new P3");
        assertThat(rig.run("QTY,sku", "8,P2", "1,P3", "5,P1")).isEmpty();
        assertThat(rig.run("sku,qty", "P4,1", "P2,9", "P3,1")).containsExactly("new P4", "changed P2", "deleted P1");
        assertThat(rig.report.total(Verdict.UNCHANGED)).isEqualTo(1);
    }

    @Test
    void aMessageHoldsTheRecordAsItCame() {
        var rig = new Rig("{key: [a, b.c], snapshot: true, normalize: {a: lowercase}}");
        rig.run(Records.of("{'A':'X,\\\\','b':{'c':42.0},'n':null,'t':'\\ud83d \\uffff'}", "{'a':'y'}"));

        Map<?, ?> message = rig.changes.get(0);
        assertThat(message.get("key")).isEqualTo(Map.of("a", "x,\\", "b.c", "42"));
        assertThat(message.get("record")).hasToString("{A=X,\\, b={c=42.0}, n=null, t=\ud83d \uffff}");
        assertThat(message.get("source")).isEqualTo(Map.of("run", rig.report.run(), "uri", "test.jsonl", "line", 1));

        rig.run(Records.of("{'a':'y','b':{'c':null}}"));
        assertThat(rig.changes.get(rig.changes.size() - 1).get("key")).isEqualTo(message.get("key"));
    }

    @Test
    void keepPicksAmongDifferingRows() {
        String[] rows = {"sku,qty", "P1,5", "P1,6", "P1,6", "P1,5", "P1,7"};
        var last = new Rig("key: sku");
        var first = new Rig("{key: sku, keep: first}");
        last.run(rows);
        first.run(rows);

        assertThat(last.changes.get(0).get("record")).hasToString("{sku=P1, qty=7}");
        assertThat(last.report.views().get("default").conflicts()).isEqualTo(4);
        assertThat(first.report.views().get("default").conflicts()).isEqualTo(3);
        assertThat(first.asides)
                .map(aside -> ((Map<?, ?>) aside.get("source")).get("line") + " " + aside.get("reason"))
                .contains("3 has the key of line 2, which differs and was kept", "5 repeats line 2");
        assertThatThrownBy(() -> new Rig("{key: sku, keep: fail}").run(rows))
                .hasMessageContainingAll("line 3", "line 2")
                .hasMessageNotContaining("P1");
    }

    @Test
    void rowsSetAsideNeverCauseADelete() {
        var rig = new Rig("{key: sku, snapshot: true, required: [qty], dedupe: {by: [name]}}");
        rig.run("sku,name,qty", "P1,a,1", "P2,b,1", "P3,c,1");

        assertThat(rig.run("sku,name,qty", "P1,a, ", "P2,b,1", "P3,b,1", ",d,1"))
                .isEmpty();
        assertThat(rig.asides)
                .map(aside -> aside.get("verdict") + ": " + aside.get("reason"))
                .containsExactlyInAnyOrder(
                        "rejected: the required field qty is blank",
                        "duplicate: repeats line 3",
                        "rejected: the key [sku] is blank");
    }

    @Test
    void aMalformedRowWithholdsDeletes() {
        var rig = new Rig("{key: sku, snapshot: true}");
        rig.run("sku,qty", "P1,5", "P2,8");

        assertThat(rig.run("sku,qty", "P1,6", "P")).containsExactly("changed P1");
        assertThat(rig.report.views().get("default").withheld()).isEqualTo(1);
        assertThat(rig.asides.get(0).get("record")).isEqualTo(Map.of("cells", List.of("P")));
        assertThat(rig.run("sku,qty", "P1,6")).containsExactly("deleted P2");
    }

    @Test
    void onErrorDiscardsOrFails() {
        var discarding = new Rig("{key: sku, required: qty, on-error: discard}");
        var failing = new Rig("{key: sku, required: qty, on-error: fail}");

        assertThat(discarding.run("sku,qty", "P1,5", "P2,")).containsExactly("new P1");
        assertThat(discarding.asides).isEmpty();
        assertThatThrownBy(() -> failing.run("sku,qty", "P1,5", "P2,")).hasMessageContainingAll("line 3", "qty");
        assertThat(failing.changes).isEmpty();
        assertThat(failing.engine.runs().recent("items", 5).get(0).status()).isEqualTo(Status.FAILED);
    }

    @Test
    void aMisspeltFieldFailsAFileAndWarnsAPage() {
        var rig = new Rig("{key: sku, fields: [box.widht]}");

        assertThatThrownBy(() -> rig.run("sku,qty", "P1,5")).hasMessageContainingAll("box.widht", "sku, qty");
        assertThatThrownBy(() -> rig.run(Records.of("{'sku':1,'box':{'width':2}}")))
                .hasMessageContaining("no record has box.widht");
        assertThat(rig.page(Mode.APPLY, "sku,box", "P1,2").report().warnings())
                .singleElement()
                .asString()
                .contains("box.widht");
    }

    @Test
    void viewsSeeOnlyTheirOwnFields() {
        var rig = new Rig("views: {accounts: {key: who, fields: [town]}, quotes: {key: quote, ignore: [town]}}");
        rig.run("quote,who,town", "Q1,C1,Ely", "Q2,C1,Ely");

        assertThat(rig.run("quote,who,town", "Q1,C1,Rye", "Q3,,"))
                .containsExactly("accounts changed C1", "quotes new Q3");
    }

    @Test
    void aDryRunStoresNothingAndABaselineSendsNothing() {
        var rig = new Rig("key: sku");
        Table day = Table.of("sku,qty", "P1,5");

        assertThat(rig.run(Mode.DRY_RUN, day)).containsExactly("new P1");
        assertThat(rig.engine.runs().recent("items", 5)).isEmpty();
        assertThat(rig.run(Mode.BASELINE, day)).isEmpty();
        assertThat(rig.report.total(Verdict.NEW)).isEqualTo(1);
        assertThat(rig.run(day)).isEmpty();
    }

    @Test
    void aRefusedChangeStaysOwedAndBlocksNothing() {
        var rig = new Rig("key: sku");
        Sink working = rig.sink;
        rig.sink = (messages, beforeCall) -> {
            var answers = new ArrayList<>(List.of(Answer.refused("too large")));
            answers.addAll(working.publish(messages.subList(1, messages.size()), beforeCall));
            return answers;
        };

        assertThat(rig.run("sku", "P1", "P2")).containsExactly("new P2");
        assertThat(rig.report.total(Verdict.REJECTED)).isEqualTo(1);
        assertThat(rig.report.warnings()).singleElement().asString().contains("line 2: too large");
        rig.sink = working;
        assertThat(rig.run("sku", "P1", "P2")).containsExactly("changed P1");
    }

    @Test
    void trackedFieldsShowWhatChanged() {
        var rig = new Rig("key: sku");
        rig.run("sku,Qty,at,note", "P1,5,1,x", "P2,8,1,x");
        assertThat(rig.settings("{key: sku, track-fields: true}").run("sku,Qty,at,note", "P1,5,1,x", "P2,8,1,x"))
                .isEmpty();
        rig.run("sku,Qty,at,note", "P1,5,2,x", "P2,9,2,");

        assertThat(rig.changes)
                .map(message -> message.get("changedFields").toString())
                .containsExactly("[at]", "[at, note, Qty]");
        assertThat(rig.report.views().get("default").changedFields()).hasToString("{at=2, Qty=1, note=1}");
    }

    @Test
    void aLargeRunGoesThroughTheSpoolFileAndTheSecondThread() {
        var rig = new Rig("{key: sku, snapshot: true}");
        var lines = new ArrayList<>(List.of("sku,text"));
        IntStream.range(0, 20_000).forEach(sku -> lines.add("P" + sku + "," + "x".repeat(1000)));
        rig.run(Mode.BASELINE, new Table("big", lines));
        lines.set(15_000, "P14999,edited");
        lines.remove(1);

        assertThat(rig.run(new Table("big", lines))).containsExactly("changed P14999", "deleted P0");
        lines.set(3_000, ",");
        assertThatThrownBy(() -> rig.settings("{key: sku, on-error: fail}").run(new Table("big", lines)))
                .hasMessageContaining("line 3001");
    }

    @Test
    void limitsAreNamed() {
        var rig = new Rig("key: sku");

        assertThat(rig.run("sku", "k".repeat(Limits.KEY_BYTES), "k".repeat(Limits.KEY_BYTES + 1)))
                .hasSize(1);
        assertThat(rig.report.warnings()).singleElement().asString().contains("line 3", "limit");
        assertThatThrownBy(() -> rig.run("sku,text", "P1," + "x".repeat(Limits.RECORD_BYTES)))
                .hasMessageContainingAll("line 2", "8 MiB");
    }

    @ParameterizedTest
    @CsvSource({"number, 1", "round(2), 1", "'number(de-DE), round(2)', 0", "trim, 0"})
    void aDecimalCommaThatANormaliserPassesOverIsPointedOut(String steps, int warnings) {
        var rig = new Rig("{key: sku, normalize: {price: [" + steps + "]}}");
        rig.run(Records.of("{'sku': 1, 'price': '68'}", "{'sku': 2, 'price': '1.068,10'}"));

        assertThat(rig.report.warnings())
                .hasSize(warnings)
                .allSatisfy(warning -> assertThat(warning)
                        .contains("line 2: price", "number(de-DE)")
                        .doesNotContain("068"));
    }
}
