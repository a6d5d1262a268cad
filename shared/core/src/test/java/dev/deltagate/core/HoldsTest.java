package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HoldsTest {
    private final Rig rig = new Rig("{key: sku, snapshot: true}");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}               | 200 | 180 | APPLIED
            {}               | 200 | 179 | HELD
            {}               | 11  | 6   | APPLIED
            {}               | 11  | 5   | HELD
            {}               | 3   | 1   | APPLIED
            {}               | 4   | 1   | HELD
            {}               | 12  | 1   | HELD
            {deleted: 100%}  | 12  | 0   | HELD
            {deleted: 25%}   | 4   | 3   | APPLIED
            {deleted: 25%}   | 4   | 2   | HELD
            {deleted: 0}     | 200 | 199 | HELD
            {deleted: 50}    | 60  | 10  | APPLIED
            """)
    void theDeleteGuardIsTakenAsWritten(String guard, int before, int after, Status status) {
        rig.settings("{key: sku, snapshot: true, guard: " + guard + "}").run(stock(before, 1));
        Run counted = Run.ofFiles(rig.feed, Mode.APPLY, rig).expecting((long) after);

        assertThat(rig.run(counted, stock(after, 1))).hasSize(status == Status.HELD ? 0 : before - after);
        assertThat(rig.report.status()).isEqualTo(status);
    }

    @Test
    void aHeldRunStoresNothingUntilForced() {
        rig.run(stock(30, 1));
        rig.run(stock(1, 2));

        assertThat(rig.report.reason()).contains("29 of 30");
        assertThat(rig.run(Mode.DRY_RUN, stock(1, 2))).hasSize(30);
        assertThat(rig.report.warnings().get(0)).startsWith("this run would be held");
        assertThat(rig.run(stock(30, 1))).isEmpty();
        assertThat(rig.run(Mode.FORCE, stock(1, 2))).hasSize(30);
    }

    @Test
    void aSnapshotCutOffInARowIsHeld() {
        rig.run(stock(30, 1));
        rig.run("sku,qty", "P0,1", "P");

        assertThat(rig.report.status()).isEqualTo(Status.HELD);
    }

    @Test
    void theChangeGuardLeavesResendsOut() {
        rig.settings("{key: sku, guard: {changed: 50%}}").run(stock(10, 1));
        assertThat(rig.run(stock(6, 2))).isEmpty();
        assertThat(rig.run(stock(5, 2))).hasSize(5);

        assertThat(rig.engine.resendAll(rig.feed, rig.view(), Resources.NO_DEADLINE))
                .isEqualTo(10);
        assertThat(rig.run(stock(10, 1))).hasSize(10);
    }

    @Test
    void onlyNamedResendsAreDeletedOutsideTheGuard() {
        rig.settings("{key: sku, snapshot: true, guard: {deleted: 0}}").run(stock(3, 1));
        rig.engine.resend(rig.feed, rig.view(), List.of(Key.of("old")), Resources.NO_DEADLINE);
        assertThat(rig.run(stock(3, 1))).containsExactly("deleted old");

        rig.engine.resendAll(rig.feed, rig.view(), Resources.NO_DEADLINE);
        assertThat(rig.run(stock(2, 1))).isEmpty();
    }

    @Test
    void aComparedColumnThatIsGoneHolds() {
        rig.settings("{key: sku, snapshot: true}").run("sku,Name", "P1,a");

        assertThat(rig.run(Table.of("sku,Name", "P1,a"), Table.of("sku,title", "P2,b")))
                .isEmpty();
        assertThat(rig.report.reason()).contains("Name");
    }

    @Test
    void aMemberThatEveryRecordHadHoldsButAnOptionalOneDoesNot() {
        rig.run(objects("'name':'a'", "{'sku':'X','name':'a','rare':1}"));

        assertThat(rig.run(objects("'name':'a'", "{'sku':'X','name':'a'}"))).containsExactly("changed X");
        assertThat(rig.run(objects("'title':'a'", "{'sku':'X'}"))).isEmpty();
        assertThat(rig.report.reason()).contains("name");
    }

    @Test
    void aNewKeyStartsAfreshWithNoDeletes() {
        rig.run("sku,ean", "P1,1");

        assertThat(rig.settings("{key: ean, snapshot: true}").run("sku,ean", "P1,1"))
                .isEmpty();
        assertThat(rig.report.reason()).contains("key [sku]", "key [ean]");
        assertThat(rig.run(Mode.FORCE, Table.of("sku,ean", "P1,1"))).containsExactly("new 1");
        assertThat(rig.run("sku,ean", "P2,2")).containsExactly("new 2", "deleted 1");
    }

    @Test
    void aViewThatLosesItsKeyIsHeldAndLeavesNoStaleEntry() {
        rig.settings("key: sku").run("sku,qty", "P1,1");

        assertThat(rig.settings("").run("sku,qty", "P1,2")).isEmpty();
        assertThat(rig.report.reason()).contains("key [sku]", "key []");
        assertThat(rig.run(Mode.FORCE, Table.of("sku,qty", "P1,2"))).containsExactly("new P1,2");
        assertThat(rig.run("sku,qty", "P1,2")).containsExactly("new P1,2");

        assertThat(rig.settings("key: sku").run("sku,qty", "P1,1")).isEmpty();
        assertThat(rig.report.reason()).contains("key []", "key [sku]");
        assertThat(rig.run(Mode.FORCE, Table.of("sku,qty", "P1,1"))).containsExactly("changed P1");
    }

    @Test
    void newSettingsHoldUntilAcceptedButOnlyOverEntries() {
        rig.settings("key: sku").run("sku,qty");
        assertThat(rig.settings("{key: SKU, hash: md5}").run(stock(1, 1))).hasSize(1);
        assertThat(rig.settings("key: sku").page(Mode.APPLY, "sku,qty", "P0,1").records())
                .isEmpty();
        assertThat(rig.report.status()).isEqualTo(Status.HELD);

        assertThat(rig.engine.acceptSettings(rig.feed)).containsExactly("default");
        assertThat(rig.run(stock(1, 1))).containsExactly("changed P0");
    }

    @Test
    void aForcedChangeOfSettingsThatFailedIsHeldAgain() {
        rig.run(stock(3, 1));
        Sink working = rig.sink;
        rig.sink = (messages, beforeCall) -> {
            throw DeltagateException.unavailable("down", null);
        };
        rig.settings("{key: sku, snapshot: true, hash: md5}");
        assertThatThrownBy(() -> rig.run(Mode.FORCE, stock(3, 1))).hasMessage("down");
        rig.sink = working;

        assertThat(rig.run(stock(3, 1))).isEmpty();
        assertThat(rig.report.status()).isEqualTo(Status.HELD);
    }

    @Test
    void anOlderSnapshotIsSupersededEvenIfForced() {
        arrive("2", Mode.APPLY, stock(1, 2));

        assertThat(arrive("1", Mode.FORCE, stock(1, 1))).isEmpty();
        assertThat(rig.report.status()).isEqualTo(Status.SUPERSEDED);
    }

    @Test
    void anOlderFileOfChangesIsHeldAndSkipsOnlySnapshotViews() {
        rig.settings("{key: sku, views: {all: {snapshot: true}, some: {}}}");
        arrive("2", Mode.APPLY, stock(1, 2));

        assertThat(arrive("1", Mode.APPLY, stock(1, 1))).isEmpty();
        assertThat(rig.report.status()).isEqualTo(Status.HELD);
        assertThat(arrive("1", Mode.FORCE, stock(1, 1))).containsExactly("some changed P0");
    }

    private List<String> arrive(String arrival, Mode mode, Table file) {
        return rig.run(new Run(rig.feed, "run" + arrival, mode, false, arrival, rig.now()), file);
    }

    private static Source objects(String member, String last) {
        var records = new ArrayList<>(List.of(last));
        IntStream.range(0, 20).forEach(sku -> records.add("{'sku':" + sku + "," + member + "}"));
        return Records.of(records.toArray(String[]::new));
    }

    private static Table stock(int rows, int qty) {
        var lines = new ArrayList<>(List.of("sku,qty"));
        IntStream.range(0, rows).forEach(sku -> lines.add("P" + sku + "," + qty));
        return new Table("stock.csv", lines);
    }
}
