package dev.deltagate.core.simulation;

import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** One random history: a few users change a small source and submit it, side by side, and then all must settle. */
final class Schedule {
    private static final List<Setup> SETUPS = List.of(
            Setup.KEYED,
            Setup.KEYED,
            Setup.TTL,
            Setup.TTL,
            Setup.TTL,
            Setup.SNAPSHOT,
            Setup.SNAPSHOT,
            Setup.PATIENT_SNAPSHOT,
            Setup.WINDOW,
            Setup.WINDOW,
            Setup.VIEWS);
    private static final List<String> VALUES = List.of("A", "B");

    private final Timeline time;
    private final World world;
    private final Faults faults;
    private final List<Host> hosts = new ArrayList<>();
    private final List<String> skus;
    private final Map<String, Product> source = new TreeMap<>();
    /** The runs of files that have ended, and will not be retried. */
    private final List<String> runs = new ArrayList<>();

    private int uploads = 100;

    Schedule(Timeline time) {
        this.time = time;
        Setup setup = time.oneOf(SETUPS);
        int percent = time.oneOf(List.of(0, 8, 20, 35));
        var terms = World.Terms.random(time, percent == 0, time.oneOf(List.of(0, 0, 0, 1, 2, 3)));
        world = new World(time, setup, terms);
        faults = Faults.random(time, percent);
        for (long skew : List.of(0L, terms.skew())) {
            hosts.add(world.host(skew, time.oneOf(List.of(0L, 4_000L, 1L << 20, 1L << 20))));
        }
        int first = time.random.nextInt(3);
        skus = Product.SKUS.subList(first, first + time.oneOf(List.of(1, 2, 2, 3, 4)));
        skus.forEach(sku -> source.put(sku, new Product(sku, "A", "A")));
        time.note(() -> setup + ", " + percent + "% faults, " + terms);
    }

    void run() {
        if (time.chance(60)) {
            new Client(world, time.oneOf(hosts), Faults.NONE).page(Upload.of(rows()));
            // Entries are due for renewal from 0.5 TTL on at the earliest, and expire from 1.5 on.
            time.pause(time.chance(60) ? Setup.TTL_MILLIS + 60_000 : 0);
        }
        int lanes = time.oneOf(List.of(1, 2, 2, 3));
        int calls = lanes == 1 ? 4 : 2;
        time.together(Collections.nCopies(lanes, () -> {
            for (int i = 0; i < calls; i++) {
                time.pause(gap());
                act(new Client(world, time.oneOf(hosts), faults));
            }
        }));
        time.pause(gap());
        change();
        world.settle(time.oneOf(hosts), rows());
    }

    private void act(Client client) {
        change();
        int choice = time.random.nextInt(100);
        if (choice < 1) {
            Upload upload = upload(rows(), arrival());
            Run run = client.newRun(upload, false);
            client.staged(upload, run);
            runs.add(run.id());
        } else if (choice < 40) {
            file(client);
        } else if (choice < 54) {
            checkAndCommit(client);
        } else if (choice < 66 && !runs.isEmpty()) {
            client.resendRun(time.oneOf(runs));
        } else if (choice < 86 || world.targets.isEmpty()) {
            client.page(upload(some(rows()), ""));
        } else if (choice < 95) {
            client.resend(time.oneOf(world.targets), time.oneOf(skus));
        } else {
            client.resendAll(time.oneOf(world.targets));
        }
    }

    private void file(Client client) {
        Upload upload = upload(rows(), arrival());
        Run run = client.newRun(upload, false);
        boolean failed = client.file(upload, run).isEmpty();
        if (failed && time.chance(30)) {
            time.pause(gap());
            client.file(upload, run);
        } else if (failed && time.chance(50)) {
            // As after a broken pipe.
            client.resendRun(run.id());
        }
        runs.add(run.id());
    }

    private void checkAndCommit(Client client) {
        List<Client.Permit> accepted = some(client.check(some(rows())));
        time.pause(gap());
        if (!accepted.isEmpty()) {
            Consumer<Client> commit = client.write(accepted);
            time.pause(gap());
            commit.accept(client);
            if (time.chance(15)) {
                commit.accept(client);
            }
        }
    }

    /** Few values, so that the source often returns to what it was. */
    private void change() {
        for (String sku : skus) {
            if (time.chance(50)) {
                Product row = new Product(sku, time.oneOf(VALUES), time.chance(85) ? "A" : "B");
                source.compute(sku, (same, old) -> time.chance(20) ? null : row);
            }
        }
    }

    private Upload upload(List<Product> rows, String arrival) {
        var extra = new ArrayList<String>();
        if (time.chance(15)) {
            extra.add(time.oneOf(List.of(
                    Upload.MALFORMED,
                    Upload.BLANK_KEY,
                    rows.isEmpty() ? Upload.BLANK_KEY : rows.get(0).toString())));
        }
        Mode mode = time.chance(3) ? Mode.DRY_RUN : time.chance(rows.isEmpty() ? 70 : 5) ? Mode.FORCE : Mode.APPLY;
        return new Upload(rows, extra, mode, arrival, time.chance(10) ? time.oneOf(List.of(30L, 5_000L)) : 0, null);
    }

    /** Mostly the newest, but some uploads are late. */
    private String arrival() {
        uploads += 2;
        return time.chance(50) ? "" : Integer.toString(time.chance(25) ? uploads - 5 : uploads);
    }

    /** Mostly within another call, or else within a late request, a lease or a TTL. */
    private long gap() {
        return time.random.nextLong(time.oneOf(List.of(1, 30, 30, 30, 100, 100, 3_000, 40_000, 400_000)));
    }

    private List<Product> rows() {
        return List.copyOf(source.values());
    }

    private <T> List<T> some(List<T> all) {
        return all.stream().filter(any -> time.chance(80)).toList();
    }
}
