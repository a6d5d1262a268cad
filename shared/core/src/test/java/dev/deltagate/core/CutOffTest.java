package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.record.Columns;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.core.source.Source;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A missing row is a delete only if nothing says that the export is broken. */
class CutOffTest {
    private final Rig rig = new Rig("{key: sku, snapshot: true}");

    @Test
    void theLastFiveKeysGoingTogetherHoldButFourDoNot() {
        rig.run(Stock.of(100));

        assertHeld(Stock.of(95), "stops early", "--expect-rows", "--force");
        assertThat(rig.run(Stock.of(96))).hasSize(4);
        assertThat(rig.run(Mode.FORCE, Stock.of(90))).hasSize(6);
        assertThat(rig.run(Stock.of(90))).isEmpty();
        assertThat(rig.report.status()).isEqualTo(Status.APPLIED);
    }

    @Test
    void aPartThatIsEmptyOrAbsentHoldsHoweverSmall() {
        rig.run(Stock.part(1, 2), Stock.part(3, 100));

        assertHeld(Stock.part(3, 100), "part 1");
        assertThat(rig.run(Table.of(), Stock.part(3, 100))).isEmpty();
        assertThat(rig.run(Stock.of(100), Table.of())).isEmpty();
        assertThat(rig.report.status()).isEqualTo(Status.APPLIED);
    }

    @Test
    void aCutIsHeldEvenWhileItsDeletesAreNotYetDue() {
        rig.settings("{key: sku, snapshot: true, deletes: {after: 2}}").run(Stock.of(100));

        assertHeld(Stock.of(93), "stops early");
    }

    @Test
    void aCountOrTheGuardLetsAShorterExportThrough() {
        rig.run(Stock.of(100));

        assertThat(rig.run(Run.ofFiles(rig.feed, Mode.APPLY, rig).expecting(95L), Stock.of(95)))
                .hasSize(5);
        assertThat(rig.run(Stock.ending(Stock.of(90), rows -> rows.total(90)))).hasSize(5);
        assertThat(rig.run(Stock.ending(Stock.of(85), RowWriter::counted))).hasSize(5);
        assertThat(rig.settings("{key: sku, snapshot: true, guard: {cut-off: false}}")
                        .run(Stock.of(80)))
                .hasSize(5);
    }

    @Test
    void aPartsOwnCountDoesNotExcuseAnAbsentPart() {
        rig.run(Stock.part(1, 6), Stock.part(7, 100));

        assertHeld(Stock.ending(Stock.part(7, 100), RowWriter::counted), "part 1");
    }

    @Test
    void aWrongCountFailsEvenAForcedRun() {
        Run run = Run.ofFiles(rig.feed, Mode.FORCE, rig).expecting(4L);

        assertThatThrownBy(() -> rig.run(run, Stock.of(3))).hasMessageContainingAll("3 records", "4 were expected");
        assertThatThrownBy(() -> rig.run(Stock.ending(Stock.of(3), rows -> rows.total(5))))
                .hasMessageContaining("total of 5");
        assertThat(rig.sent()).isEmpty();
    }

    @Test
    void aLostLineEndHoldsOnlyWithAMissingKeyOrAChangedLastRow() {
        rig.run("sku,qty", "P1,5", "P2,1250");

        assertHeld(unfinished("sku,qty", "P1,5", "P2,12"), "unfinished", "has changed");
        assertHeld(unfinished("sku,qty", "P1,5"), "unfinished", "missing");
        assertThat(rig.run(unfinished("sku,qty", "P1,6", "P2,1250"))).containsExactly("changed P1");
        assertThat(rig.run(unfinished("sku,qty", "P1,6", "P2,7")))
                .as("this export never has one")
                .containsExactly("changed P2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStoredRecordInTheTrailersPlaceHolds(boolean snapshot) {
        rig.settings("{key: sku, snapshot: " + snapshot + "}").run(leavingOut(Stock.of(4), "END"));

        assertHeld(leavingOut(Stock.of(3), "P4"), "trailer is gone", "line 9");
        assertThat(rig.run(leavingOut(Stock.of(4), "P4"))).isEmpty();
        assertThat(rig.report.status()).as("the file has that key too").isEqualTo(Status.APPLIED);
        assertThat(rig.report.read()).isEqualTo(4);
        assertThat(rig.report.skipped()).isEqualTo(1);

        assertThat(rig.run(Mode.FORCE, leavingOut(Stock.of(3), "P4"))).hasSize(snapshot ? 1 : 0);
        rig.run(leavingOut(Stock.of(3), "P4"));
        assertThat(rig.report.status()).isEqualTo(Status.APPLIED);
    }

    @ParameterizedTest
    @ValueSource(strings = {",2", "torn"})
    void anUnreadableRowWithholdsDeletesUntilForced(String row) {
        rig.run("sku,qty", "P1,1", "P2,2");

        for (int night = 0; night < 3; night++) {
            assertThat(rig.run("sku,qty", "P1,1", row)).isEmpty();
            assertThat(rig.report.views().get("default").withheld()).isEqualTo(1);
        }
        assertThat(rig.run(Mode.FORCE, Table.of("sku,qty", "P1,1", row))).containsExactly("deleted P2");
    }

    @Test
    void asManyUnreadableRowsAreToleratedAsTheLastSnapshotHad() {
        rig.run("sku,qty", "P1,1", "P2,1", "P3,1", "P4,1");
        rig.run("sku,qty", "P1,1", "P2,1", "P3,1", "P4,1", "torn");

        assertThat(rig.run("sku,qty", "P1,1", "P3,1", "P4,1", "torn")).containsExactly("deleted P2");
        assertThat(rig.run("sku,qty", "P1,1", "P4,1", "torn", ",1")).isEmpty();
        assertThat(rig.run("sku,qty", "P1,1", "P3,1", "P4,1")).isEmpty();
        assertThat(rig.run("sku,qty", "P1,1", "P4,1", "torn")).isEmpty();
    }

    @Test
    void aBaselineForgetsWhatItLacksUnlessAnUnreadableRowMayBeIt() {
        rig.settings("{key: sku, snapshot: true, deletes: {after: 2}}").run(Stock.of(3));
        rig.run(Mode.BASELINE, Stock.of(2));
        rig.run(Mode.BASELINE, Table.of("sku,qty", "P1,1", "torn"));

        assertThat(rig.run(Stock.of(3))).containsExactly("changed P2", "new P3");
    }

    @Test
    void aFileWithNoUsableRowFails() {
        assertThatThrownBy(() -> rig.run(Stock.of(3), Table.of("sku,qty", "torn")))
                .hasMessageContainingAll("line 2", "no row");

        rig.settings("{key: sku, preconditions: ['record.qty == \"2\"']}").run(Stock.of(10));
        assertThat(rig.report.status()).isEqualTo(Status.APPLIED);
        assertThatThrownBy(() -> rig.run(Stock.of(11))).hasMessageContainingAll("all 11 rows", "precondition");
    }

    private void assertHeld(Source export, String... words) {
        assertThat(rig.run(export)).isEmpty();
        assertThat(rig.report.status()).isEqualTo(Status.HELD);
        assertThat(rig.report.reason()).contains(words);
    }

    private static Source unfinished(String... lines) {
        return Stock.ending(Table.of(lines), RowWriter::unfinished);
    }

    private static Source leavingOut(Table table, String sku) {
        return Stock.ending(table, rows -> {
            rows.cell(sku);
            rows.cell("1");
            rows.leftOut(new Columns(List.of("sku", "qty")), 9);
            rows.skipped(1);
        });
    }
}
