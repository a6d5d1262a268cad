package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.report.Explanation;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.spool.LocalSpool;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Filters, hidden fields and groups. */
class ShapesTest {
    private static final String ORDERS = "{key: order, snapshot: true, group: {into: lines, fields: [sku, qty]}}";
    private static final String LINES = "order,customer,sku,qty";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {key: [a, b], snapshot: true, scope: b}                  | scope    | leading fields of the key
            {key: [a, b], snapshot: true, scope: [a, b]}             | scope    | not all of it
            {key: [a, b], scope: a}                                  | scope    | snapshot: true
            {key: a, select: b, omit: c}                             | omit     | contradicts select
            {key: a, omit: a}                                        | omit     | is in the key
            {key: a, omit: b, fields: b}                             | omit     | hides b
            {key: a, select: c, fields: b}                           | select   | hides b
            {group: {into: l, fields: b}}                            | group    | needs a key
            {key: a, keep: first, group: {into: l, fields: b}}       | group    | contradicts keep
            {key: a, group: {into: l, fields: a}}                    | group    | is in the key
            {key: a, omit: b, group: {into: l, fields: b}}           | omit     | group.fields
            {key: a, where: 'record.b =='}                           | where    | ''
            """)
    void aContradictionIsAnErrorThatNamesIt(String yaml, String setting, String problem) {
        assertThatThrownBy(() -> new Rig(yaml)).hasMessageContainingAll(setting, problem);
    }

    @Test
    void aStoredRecordThatFailsTheFilterIsDeletedOnceEvenWithoutASnapshot() {
        var rig = new Rig("{key: sku, where: 'record.status != \"draft\"'}");
        assertThat(rig.run("sku,status", "P1,live", "P2,live", "P3,draft"))
                .containsExactlyInAnyOrder("new P1", "new P2");

        assertThat(rig.run("sku,status", "P1,draft", "P3,draft")).containsExactly("deleted P1");
        assertThat(rig.report.views().get("default").of(Verdict.FILTERED)).isEqualTo(2);
        assertThat(rig.run("sku,status", "P1,draft")).isEmpty();
        assertThat(rig.page(Mode.APPLY, "sku,status", "P1,live", "P2,draft", "P3,draft")
                        .records())
                .extracting(marks -> marks.get("default").verdict())
                .containsExactly(Verdict.NEW, Verdict.DELETED, Verdict.FILTERED);
    }

    @Test
    void theGuardHoldsAFilterThatWouldEmptyTheTarget() {
        var rig = new Rig("{key: sku, where: 'record.qty != \"0\"'}");
        rig.run(Stock.of("qty", 50, sku -> "1"));

        assertThat(rig.run(Stock.of("qty", 50, sku -> "0"))).isEmpty();
        assertThat(rig.report.status()).isEqualTo(Status.HELD);
    }

    @Test
    void aFilterThatCannotBeEvaluatedRejectsTheRowAndDeletesNothing() {
        var rig = new Rig("{key: sku, snapshot: true, where: 'int(record.qty) > 0'}");
        rig.run("sku,qty", "P1,1", "P2,1");

        assertThat(rig.run("sku,qty", "P1,many", "P2,1")).isEmpty();
        assertThat(rig.asides).extracting(aside -> "" + aside.get("verdict")).containsExactly("rejected");
    }

    @ParameterizedTest
    @ValueSource(strings = {"omit: SSN", "select: [qty]"})
    void aHiddenFieldIsNeitherShownNorCompared(String setting) {
        var rig =
                new Rig("{key: sku, track-fields: true, preconditions: ['int(record.ssn) > 0 || record.qty == \"1\"'], "
                        + setting + "}");
        rig.run("sku,qty,ssn", "P1,1,secret1", "P1,1,secret2", "P2,2,secret3", ",1,secret4", "P3,secret5");

        assertThat(rig.sent()).containsExactly("new P1");
        assertThat(rig.asides).hasSize(4);
        assertThat("" + rig.changes + rig.asides + rig.report).doesNotContain("secret");
        assertThat(rig.run("sku,qty,ssn", "P1,1,other")).isEmpty();
    }

    @Test
    void aNestedFieldCanBeHidden() {
        var rig = new Rig("{key: id, omit: person.ssn}");
        rig.run(Records.of("{'id': 1, 'person': {'name': 'Ada', 'ssn': 'secret'}}"));

        assertThat(rig.changes.get(0).get("record")).hasToString("{id=1, person={name=Ada}}");
    }

    @Test
    void aMisspeltOmitSendsNothing() {
        var rig = new Rig("{key: sku, omit: snn}");

        assertThatThrownBy(() -> rig.run("sku,ssn", "P1,secret", ",secret")).hasMessageContaining("snn");
        assertThatThrownBy(() -> rig.run(Records.of("{'sku': 1, 'ssn': 'secret'}")))
                .hasMessageContaining("snn");
        assertThatThrownBy(() -> rig.page(Mode.APPLY, "sku,ssn", "P1,secret")).hasMessageContaining("snn");
        assertThat("" + rig.changes + rig.asides).isEqualTo("[][]");
    }

    @Test
    void aGroupSpansPartsAndItsOrderIsNoChange() {
        var rig = new Rig(ORDERS);
        rig.run(Table.of(LINES, "1,Ada,a,1", "2,Bo,a,1", "1,,b,2"), Table.of("qty,sku,order", "2,b,1"));

        assertThat(rig.changes)
                .extracting(message -> "" + message.get("record"))
                .contains("{order=1, customer=Ada, lines=[{sku=a, qty=1}, {sku=b, qty=2}, {sku=b, qty=2}]}");
        assertThat(rig.report.views().get("default").of(Verdict.GROUPED)).isEqualTo(2);
        assertThat(rig.run(LINES, "1,,b,2", "1,Ada,b,2", "2,Bo,a,1", "1,,a,1")).isEmpty();
        assertThat(rig.run(LINES, "1,Ada,b,2", "2,Bo,a,1", "1,,a,1")).containsExactly("changed 1");
    }

    @Test
    void rowsThatDisagreeRejectTheirWholeRecordWhichStaysInTheTarget() {
        var rig = new Rig(ORDERS);
        rig.run(LINES, "1,Ada,a,1", "2,Bo,a,1");

        assertThat(rig.run(LINES, "1,Ada,a,1", "1,Cy,b,1", "2,Bo,a,1")).isEmpty();
        assertThat(rig.asides)
                .hasSize(2)
                .allSatisfy(aside -> assertThat("" + aside.get("reason")).contains("line 3", "customer"));
    }

    @Test
    void anUnreadableRowMakesChangedRecordsWait() {
        var rig = new Rig(ORDERS);
        rig.run(LINES, "1,Ada,a,1", "1,Ada,b,1");

        assertThat(rig.run(LINES, "1,Ada,a,1", "1,Ada,b", "2,Bo,a,1")).isEmpty();
        assertThat(rig.run(LINES, "1,Ada,a,1", "1,Ada,b,1", "2,Bo,a,1")).containsExactly("new 2");
    }

    @Test
    void aGroupPastTheRecordLimitIsRejected() {
        var rig = new Rig(ORDERS);
        String wide = "1,Ada," + "x".repeat(Limits.RECORD_BYTES / 3) + ",1";

        assertThat(rig.run(LINES, wide, wide, "2,Bo,a,1", wide, wide)).containsExactly("new 2");
        assertThat(rig.report.views().get("default").of(Verdict.REJECTED)).isEqualTo(4);
    }

    @Test
    void pagesOfAGroupedViewMustBeAllowed() {
        var rig = new Rig("{key: order, group: {into: lines, fields: [sku, qty]}}");

        assertThatThrownBy(() -> rig.page(Mode.APPLY, LINES, "1,Ada,a,1")).hasMessageContaining("allow-pages");
    }

    @Test
    void explainTellsEachRowOfARecordAndAFilteredOne() {
        var rig = new Rig("{key: order, where: 'record.qty != \"0\"', group: {into: lines, fields: [sku, qty]}}");
        try (var spool = new LocalSpool()) {
            Explanation explained = rig.engine.explain(
                    Run.ofFiles(rig.feed, Mode.DRY_RUN, rig),
                    rig.view(),
                    Keys.parse(rig.view(), "1"),
                    List.of(Table.of(LINES, "1,Ada,a,1", "1,Ada,b,0", "1,Ada,c,1")),
                    spool);

            assertThat(explained.rows())
                    .extracting(row -> row.line() + " " + row.verdict())
                    .containsExactly("2 new", "3 filtered", "4 grouped");
        }
    }
}
