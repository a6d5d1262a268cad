package dev.deltagate.core.simulation;

import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.run.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** One random history of a feed whose settings, key or columns change, while some callers still have the old ones. */
final class SettingsSchedule {
    private static final List<Settings.Variant> VARIANTS = List.of(Settings.Variant.values());
    private static final List<String> SKUS = Product.SKUS.subList(1, 4);

    private final Timeline time;
    private final World world;
    private final SettingsTarget target;
    private final Faults faults;
    private final List<Host> hosts = new ArrayList<>();
    private final Map<String, Product> source = new TreeMap<>();
    private Settings settings;

    SettingsSchedule(Timeline time) {
        this.time = time;
        int percent = time.oneOf(List.of(0, 8, 20));
        var terms = World.Terms.random(time, percent == 0, time.oneOf(List.of(1, 2, 100)));
        settings = new Settings(time.oneOf(List.of(Settings.Kind.values())), time.oneOf(VARIANTS));
        target = new SettingsTarget(time, settings.feed().views().get(0), terms);
        world = new World(settings.feed(), target);
        faults = Faults.random(time, percent);
        for (long skew : List.of(0L, terms.skew())) {
            hosts.add(world.host(skew, time.oneOf(List.of(0L, 1L << 20))));
        }
        SKUS.forEach(sku -> source.put(sku, product(sku)));
        time.note(() -> settings + ", " + percent + "% faults, " + terms);
    }

    void run() {
        client(Faults.NONE).file(upload(settings, Mode.APPLY));
        Settings first = settings;
        for (int round = time.random.nextInt(3); round < 3; round++) {
            Settings old = settings;
            settings = time.chance(25) ? first : new Settings(old.kind(), time.oneOf(VARIANTS));
            if (time.chance(12)) {
                baseline();
            } else if (target.mayChangeKey(settings) || old.newKey() != settings.newKey()) {
                changeKey(old);
            } else {
                List<Runnable> lanes =
                        List.of(this::accept, () -> call(old), () -> call(time.chance(50) ? old : settings));
                time.together(lanes.subList(0, 1 + time.random.nextInt(lanes.size())));
            }
            world.payDebts(client(Faults.NONE));
        }
        time.pause(Ledger.CALL_MILLIS);
        change();
        target.settle(client(Faults.NONE), upload(settings, Mode.APPLY));
    }

    /** The promise asks that no call under the old key overlaps a change of key, nor is still on its way. */
    private void changeKey(Settings old) {
        time.pause(Ledger.CALL_MILLIS);
        accept();
        time.pause(Ledger.CALL_MILLIS);
        if (time.chance(60)) {
            call(time.chance(30) ? old : settings);
            time.pause(Ledger.CALL_MILLIS);
        }
    }

    /** Takes one of the ways past the hold. It may crash halfway, and is not tried again. */
    private void accept() {
        time.pause(gap());
        change();
        int choice = time.random.nextInt(100);
        if (choice < 20) {
            client(faults).release(settings);
        } else if (choice < 24) {
            client(faults).staged(upload(settings, choice == 20 ? Mode.FORCE : Mode.MIGRATE));
        } else {
            client(faults).file(upload(settings, choice < 50 ? Mode.FORCE : Mode.MIGRATE));
        }
    }

    private void call(Settings known) {
        time.pause(gap());
        change();
        int choice = time.random.nextInt(100);
        if (choice < 15) {
            checkAndCommit(client(faults), known);
        } else if (choice < 40) {
            client(faults).page(upload(known, Mode.APPLY));
        } else {
            client(faults).file(upload(known, time.chance(10) ? Mode.MIGRATE : Mode.APPLY));
        }
    }

    private void checkAndCommit(Client client, Settings known) {
        List<Client.Permit> permits = client.check(upload(known, Mode.CHECK));
        time.pause(gap());
        Consumer<Client> commit = client.write(permits);
        time.pause(gap());
        commit.accept(client);
    }

    /** A baseline is the user's word that the target holds the file, so it runs alone and is repeated until it is done. */
    private void baseline() {
        time.pause(Ledger.CALL_MILLIS);
        change();
        Upload upload = upload(settings, Mode.BASELINE);
        target.load(upload.rows());
        for (Faults met = faults; client(met).file(upload).isEmpty(); met = Faults.NONE) {
            time.throwIfBroken();
        }
    }

    private void change() {
        for (String sku : SKUS) {
            if (time.chance(40)) {
                source.compute(sku, (same, old) -> time.chance(20) ? null : product(sku));
            }
        }
    }

    /** Values whose fingerprints under one version of the settings are those of other values under another. */
    private Product product(String sku) {
        return new Product(sku, time.oneOf(List.of("a", "a", "a", "a", "A", "b")), time.oneOf(List.of("", "x")));
    }

    private Upload upload(Settings known, Mode mode) {
        return Upload.of(source.values().stream().map(known::exported).toList())
                .in(mode)
                .under(known);
    }

    private Client client(Faults met) {
        return new Client(world, time.oneOf(hosts), met);
    }

    private long gap() {
        return time.random.nextLong(time.oneOf(List.of(1, 30, 30, 100, 3_000)));
    }
}
