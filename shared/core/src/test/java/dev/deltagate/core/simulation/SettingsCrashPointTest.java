package dev.deltagate.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.run.Mode;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Crashes a change of settings at each of its requests in turn, and then goes on, goes back, or changes them again. */
class SettingsCrashPointTest {
    private static final List<String> SKUS = Product.SKUS;
    private static final List<Product> BEFORE = List.of(
            new Product(SKUS.get(0), "a", "x"), new Product(SKUS.get(1), "a", "x"), new Product(SKUS.get(3), "a", ""));
    private static final List<Product> AFTER =
            List.of(new Product(SKUS.get(0), "a", "x"), new Product(SKUS.get(1), "b", "x"));
    /** With b compared, these have the fingerprints that the others have with b ignored. */
    private static final List<Product> EMPTIED =
            List.of(new Product(SKUS.get(0), "a", ""), new Product(SKUS.get(1), "b", ""));

    @ParameterizedTest
    @CsvSource({
        "PLAIN,IGNORING_B,MIGRATE",
        "IGNORING_B,PLAIN,MIGRATE",
        "NO_COLUMN_B,PLAIN,MIGRATE",
        "PLAIN,NEW_KEY_IGNORING_B,MIGRATE",
        "IGNORING_B,PLAIN,FORCE",
        "PLAIN,IGNORING_B,FORCE"
    })
    void noChangeIsLost(Settings.Variant from, Settings.Variant to, Mode mode) {
        int requests = 0;
        for (boolean crashed = true; crashed; requests++) {
            for (Settings.Variant last : List.of(from, to, Settings.Variant.LOWERCASE_A)) {
                for (List<Product> source : List.of(BEFORE, EMPTIED)) {
                    Faults crash = Faults.atNth(call -> true, requests, Fault.Kind.CRASH_AFTER.of(0));
                    crashed = play(upload(from, BEFORE), upload(to, AFTER).in(mode), crash, upload(last, source));
                }
            }
        }
        assertThat(requests).isGreaterThan(10);
    }

    /** Returns whether the change crashed. */
    private static boolean play(Upload first, Upload change, Faults faults, Upload last) {
        Feed feed = first.settings().feed();
        var terms = new World.Terms(false, 0, new Ledger.Tuning(60, 2, 1000, 1), 1);
        var target = new SettingsTarget(new Timeline(0, null), feed.views().get(0), terms);
        var world = new World(feed, target);
        var client = new Client(world, world.host(0, 0), Faults.NONE);
        client.file(first);
        boolean crashed = new Client(world, client.host(), faults).file(change).isEmpty();
        target.settle(client, last);
        return crashed;
    }

    private static Upload upload(Settings.Variant variant, List<Product> rows) {
        var settings = new Settings(Settings.Kind.SNAPSHOT, variant);
        return Upload.of(rows.stream().map(settings::exported).toList()).under(settings);
    }
}
