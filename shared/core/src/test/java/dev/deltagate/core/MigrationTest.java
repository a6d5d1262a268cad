package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Sink;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changing the settings, the key or the columns of a live feed. */
class MigrationTest {
    private static final String SNAPSHOT = "{key: sku, snapshot: true}";

    private final Rig rig = new Rig(SNAPSHOT, new Ledger.Tuning(60, 5, 32 << 10, 1));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ignore: note",
                "fields: qty",
                "hash: md5",
                "normalize: {qty: [number]}",
                "normalize: {sku: [lowercase]}"
            })
    void onlyRealChangesAreSent(String setting) {
        rig.run(Stock.of("qty,note", 30, sku -> "1.0,a"));
        rig.settings("{key: sku, snapshot: true, " + setting + "}");
        Table today = Stock.of("qty,note", 31, sku -> sku == 9 ? null : sku == 4 ? "2.0,a" : "1.0,a");

        assertThat(rig.run(today)).isEmpty();
        assertThat(rig.report.reason()).contains("--migrate", "--force would send 30", "--baseline");
        assertThat(rig.run(Mode.MIGRATE, today)).containsExactlyInAnyOrder("changed P4", "new P31", "deleted P9");
        assertThat(rig.run(today)).isEmpty();
        assertThat(rig.report.status()).isEqualTo(Status.APPLIED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ignore: note", "normalize: {name: [lowercase]}"})
    void aChangeThatOnlyTheOldSettingsSeeIsSent(String setting) {
        rig.run("sku,name,note", "P1,hose,", "P2,hose,");
        rig.settings("{key: sku, snapshot: true, " + setting + "}");

        assertThat(rig.run(Mode.MIGRATE, Table.of("sku,name,note", "P1,hose,new", "P2,HOSE,")))
                .containsExactlyInAnyOrder("changed P1", "changed P2");
    }

    @Test
    void aNewColumnIsAdoptedAndThenCompared() {
        rig.run(Stock.of(30));

        assertThat(rig.run(Mode.MIGRATE, Stock.of("qty,land", 30, sku -> sku == 4 ? "2,NL" : "1,NL")))
                .containsExactly("changed P4");
        assertThat(rig.run(Stock.of("qty,land", 30, sku -> sku == 4 ? "2,BE" : "1,NL")))
                .containsExactly("changed P4");
    }

    @Test
    void otherHoldsStillStopAMigration() {
        rig.run(Stock.of(100));

        assertThat(rig.settings("{key: sku, snapshot: true, hash: md5}").run(Mode.MIGRATE, Stock.of(93)))
                .isEmpty();
        assertThat(rig.report.reason()).contains("stops early").doesNotContain("settings");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hash: md5", "normalize: {sku: [trim]}"})
    void whatWasOwedStaysOwed(String setting) {
        rig.run(Stock.of(3));
        rig.engine.resend(rig.feed, rig.view(), List.of(Key.of("P1"), Key.of("P2")), Resources.NO_DEADLINE);
        Sink working = rig.sink;
        rig.sink = (changes, beforeCall) -> changes.stream()
                .map(change -> change.key().containsValue("P2") ? Answer.refused("no") : Answer.ACCEPTED)
                .toList();
        rig.settings("{key: sku, snapshot: true, " + setting + "}").run(Mode.MIGRATE, Stock.of(3));

        rig.sink = working;
        assertThat(rig.run(Stock.of(3))).containsExactly("changed P2");
    }

    @Test
    void rowsThatLostUnderTheOldKeyAreNotAdoptedUnderTheNew() {
        Table lines = Table.of("Order,line,qty", "A,1,5", "A,2,6", "B,1,7");
        rig.settings("{key: Order, snapshot: true}")
                .run(Table.of("Order,line,qty", "A,1,5", "A,2,6", "B,1,7", "C,1,1"));

        assertThat(rig.settings("{key: [line, qty], snapshot: true}").run(Mode.MIGRATE, lines))
                .containsExactly("deleted C");
        assertThat(rig.changes.get(0).get("key")).isEqualTo(Map.of("Order", "C"));
        assertThat(rig.run(lines)).containsExactly("changed 1,5");
    }

    @Test
    void aNewKeyWaitsForTheDeletesThatAreOwedUnderTheOld() {
        rig.settings("{key: sku, snapshot: true, deletes: {after: 2}}").run(Stock.of(3));
        rig.settings("{key: sku, snapshot: true, deletes: {after: 2}, normalize: {sku: [trim]}}");

        assertThat(rig.run(Mode.MIGRATE, Stock.of(2))).isEmpty();
        assertThat(rig.report.warnings()).anyMatch(warning -> warning.contains("not adopted yet"));
        assertThat(rig.run(Mode.MIGRATE, Stock.of(2))).containsExactly("deleted P3");
        assertThat(rig.run(Stock.of(2))).isEmpty();
        assertThat(rig.report.status()).isEqualTo(Status.APPLIED);
    }

    @Test
    void aMigrationThatFailedGoesOnWhereItStopped() {
        rig.run(Stock.of(30));
        Table today = Stock.of("qty", 30, sku -> sku == 28 ? "2" : "1");
        Sink working = rig.sink;
        rig.sink = (changes, beforeCall) ->
                changes.stream().map(change -> Answer.notYet("down")).toList();
        rig.settings("{key: sku, snapshot: true, hash: md5}");
        assertThatThrownBy(() -> rig.run(Mode.MIGRATE, today)).hasMessage("down");

        rig.sink = working;
        assertThat(rig.run(today)).isEmpty();
        assertThat(rig.run(Mode.MIGRATE, today)).containsExactly("changed P28");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anOldFingerprintIsNoEvidenceOnceAFieldIsNewlyCompared(boolean forced) {
        rig.settings("{key: sku, ignore: discount}").run("sku,discount", "P1,50", "P2,50");
        rig.settings("key: sku");
        if (!forced) {
            rig.engine.acceptSettings(rig.feed);
        }

        assertThat(rig.run(forced ? Mode.FORCE : Mode.APPLY, Table.of("sku,discount", "P1,")))
                .containsExactly("changed P1");
        assertThat(rig.run("sku,discount", "P1,", "P2,")).containsExactly("changed P2");
    }

    @Test
    void norOnceItLosesANormaliserButItIsUnderNarrowerSettings() {
        rig.settings("{key: sku, normalize: {name: [lowercase]}}").run("sku,name,note", "P1,HOSE,");

        assertThat(rig.settings("key: sku").run(Mode.FORCE, Table.of("sku,name,note", "P1,hose,")))
                .containsExactly("changed P1");
        assertThat(rig.settings("{key: sku, ignore: note}").run(Mode.FORCE, Table.of("sku,name,note", "P1,hose,")))
                .isEmpty();
    }

    @Test
    void norIsATokenThatWasCheckedUnderTheOldSettings() {
        String token = rig.settings("{key: sku, ignore: discount}")
                .page(Mode.CHECK, "sku,discount", "P1,50")
                .records()
                .get(0)
                .get("default")
                .token();
        rig.engine.acceptSettings(rig.settings("key: sku").feed);
        rig.engine.commit(rig.feed, List.of(token), Resources.NO_DEADLINE);

        assertThat(rig.run("sku,discount", "P1,")).containsExactly("changed P1");
    }

    @Test
    void changedFieldsAreNamedOnlyUnderOneEditionOfTheSettings() {
        rig.settings("{key: sku, ignore: note, track-fields: true}").run("sku,qty,note", "P1,1,a");
        rig.settings("{key: sku, track-fields: true}").run(Mode.MIGRATE, Table.of("sku,qty,note", "P1,2,a"));
        assertThat(rig.changes.get(0).get("changedFields")).isNull();

        rig.run("sku,qty,note", "P1,3,a");
        assertThat(rig.changes.get(0).get("changedFields")).isEqualTo(List.of("qty"));
    }

    @Test
    void aKeyThatComesBackIsHeldAndThenGetsItsDeletes() {
        rig.run("sku,alt", "P1,a", "P2,b");
        rig.engine.acceptSettings(rig.settings("{key: alt, snapshot: true}").feed);

        assertThat(rig.settings(SNAPSHOT).run("sku,alt", "P1,a")).isEmpty();
        assertThat(rig.report.reason()).contains("the key changed", "also deletes");
        assertThat(rig.run(Mode.FORCE, Table.of("sku,alt", "P1,a"))).containsExactly("changed P1", "deleted P2");
    }

    @Test
    void aMigrationBackToAnEarlierKeyKeepsItsDeletesOwed() {
        rig.run("sku,alt", "P1,a", "P2,b");
        rig.settings("{key: alt, snapshot: true}").run(Mode.FORCE, Table.of("sku,alt", "P1,a"));

        assertThat(rig.settings(SNAPSHOT).run(Mode.MIGRATE, Table.of("sku,alt", "P1,a")))
                .isEmpty();
        assertThat(rig.run("sku,alt", "P1,a")).containsExactly("deleted P2");
    }

    @Test
    void aKeyThatComesBackCountsItsAbsencesAfresh() {
        String patient = "{key: sku, snapshot: true, deletes: {after: 2}}";
        rig.settings(patient).run("sku,alt", "P1,a", "P2,b");
        rig.run("sku,alt", "P1,a");
        rig.settings("{key: alt, snapshot: true}").run(Mode.FORCE, Table.of("sku,alt", "P1,a", "P2,b"));

        assertThat(rig.settings(patient).run(Mode.FORCE, Table.of("sku,alt", "P1,a")))
                .containsExactly("changed P1");
        assertThat(rig.run("sku,alt", "P1,a")).containsExactly("deleted P2");
    }

    @Test
    void aRenamedViewIsHeldButAnAddedOneIsNot() {
        rig.run(Stock.of(2));

        assertThat(rig.settings("{key: sku, snapshot: true, views: {shop: {}}}").run(Stock.of(1)))
                .isEmpty();
        assertThat(rig.report.reason()).contains("view shop is new", "view default has left");
        assertThat(rig.run(Mode.FORCE, Stock.of(1))).containsExactly("new P1");
        assertThat(rig.settings("{key: sku, snapshot: true, views: {shop: {}, crm: {}}}")
                        .run(Stock.of(1)))
                .containsExactly("crm new P1");
    }
}
