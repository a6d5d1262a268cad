package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.source.Source;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Snapshots that are complete only for the scopes that they name. */
class ScopesTest {
    private static final String SITES = "key: [site, sku], snapshot: true, scope: site";

    private final Rig rig = new Rig("{" + SITES + "}");

    @Test
    void aSnapshotDeletesOnlyWithinItsScopes() {
        rig.run("site,sku", "A,1", "A,2", "AB,1", "B,1");

        assertThat(rig.run("site,sku", "A,2")).containsExactly("deleted A,1");
    }

    @Test
    void theGuardCountsOneScope() {
        rig.run(site("A", 40, "1"), site("B", 1_000, "1"));

        assertThat(rig.run(site("A", 20, "1"))).isEmpty();
        assertThat(rig.report.status()).isEqualTo(Status.HELD);
    }

    @Test
    void aLateFileIsSupersededOnlyInItsOwnScope() {
        assertThat(upload("2", site("A", 1, "new"))).containsExactly("new A,1");

        assertThat(upload("1", site("B", 1, "old"))).containsExactly("new B,1");
        assertThat(upload("1", site("A", 1, "old"))).isEmpty();
        assertThat(rig.report.status()).isEqualTo(Status.SUPERSEDED);
        assertThat(upload("1", site("A", 1, "old"), site("C", 1, "old"))).containsExactly("new C,1");
    }

    @Test
    void absencesAreCountedPerScope() {
        rig.settings("{" + SITES + ", deletes: {after: 2}}");
        rig.run(site("A", 2, "1"), site("B", 1, "1"));

        assertThat(rig.run(site("A", 1, "1"))).isEmpty();
        assertThat(rig.run(site("B", 1, "1"))).isEmpty();
        assertThat(rig.run(site("A", 1, "1"))).containsExactly("deleted A,2");
    }

    @Test
    void aGivenFieldNamesItsScopeEvenForAnEmptyFile() {
        Run run = Run.ofFiles(rig.feed, Mode.APPLY, rig).giving(Map.of("site", "A"));
        assertThat(rig.run(run, Table.of("sku", "1"))).containsExactly("new A,1");
        rig.run(Run.ofFiles(rig.feed, Mode.APPLY, rig).giving(Map.of("site", "B")), Table.of("sku", "1"));

        Run forced = Run.ofFiles(rig.feed, Mode.FORCE, rig).giving(Map.of("site", "A"));
        assertThat(rig.run(forced, Table.of("sku"))).containsExactly("deleted A,1");
    }

    @Test
    void aFolderSuppliesAFieldThatTheFileLacks() {
        assertThat(rig.run(new Table("s3://inbox/items/site=A/year=2027/stock.csv", List.of("sku", "1"))))
                .containsExactly("new A,1");
        assertThat(rig.changes.get(0).get("record")).hasToString("{sku=1, site=A}");
        assertThat(rig.run(new Table("s3://inbox/items/site=A/stock.csv", List.of("site,sku", "B,1"))))
                .containsExactly("new B,1");
    }

    @Test
    void aRollingWindowForgetsOldDaysWithoutDeletingThem() {
        rig.settings("{key: [day, id], snapshot: true, scope: day, ttl: 3d}");
        rig.run("day,id", "1,a", "2,b");
        for (int day = 3; day < 9; day++) {
            rig.pass(Duration.ofDays(1));
            assertThat(rig.run("day,id", (day - 1) + ",b", day + ",b")).containsExactly("new " + day + ",b");
        }

        assertThat(rig.engine
                        .explain(rig.feed, rig.view(), Keys.of(rig.view(), List.of("1", "a")))
                        .state())
                .isIn("expired", "absent");
    }

    private List<String> upload(String arrival, Source... parts) {
        return rig.run(new Run(rig.feed, Run.id(rig.now(), 0), Mode.APPLY, false, arrival, rig.now()), parts);
    }

    private static Table site(String site, int skus, String note) {
        Stream<String> rows = IntStream.rangeClosed(1, skus).mapToObj(sku -> site + "," + sku + "," + note);
        return new Table(
                site + ".csv", Stream.concat(Stream.of("site,sku,note"), rows).toList());
    }
}
