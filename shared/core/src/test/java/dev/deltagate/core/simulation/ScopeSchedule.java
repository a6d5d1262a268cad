package dev.deltagate.core.simulation;

import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One random history of two sites that send their own files, in which {@code b} is the site and drafts are filtered. */
final class ScopeSchedule {
    private static final List<Feed> FEEDS = Stream.of(1, 2)
            .map(after -> FeedFile.parse(
                    "items",
                    "{key: [b, sku], snapshot: true, scope: b, allow-pages: true, deletes: {after: " + after + "},"
                            + " where: 'record.a != \"" + ScopeTarget.DRAFT + "\"'}"))
            .toList();

    private final Timeline time;
    private final World world;
    private final ScopeTarget target;
    private final Faults faults;
    private final List<Host> hosts = new ArrayList<>();
    private final Map<String, Product> source = new TreeMap<>();
    private int uploads = 100;

    ScopeSchedule(Timeline time) {
        this.time = time;
        int percent = time.oneOf(List.of(0, 8, 20, 35));
        var terms = World.Terms.random(time, percent == 0, time.oneOf(List.of(0, 0, 1, 2)));
        Feed feed = time.oneOf(FEEDS);
        target = new ScopeTarget(time, feed.views().get(0), terms);
        world = new World(feed, target);
        faults = Faults.random(time, percent);
        for (long skew : List.of(0L, terms.skew())) {
            hosts.add(world.host(skew, time.oneOf(List.of(0L, 1L << 20))));
        }
        time.note(() -> "SCOPES, " + percent + "% faults, " + terms);
    }

    void run() {
        int lanes = time.oneOf(List.of(1, 2, 3));
        time.together(Collections.nCopies(lanes, () -> {
            for (int i = 0; i < 6 / lanes; i++) {
                time.pause(gap());
                act(new Client(world, time.oneOf(hosts), faults));
            }
        }));
        var clean = new Client(world, time.oneOf(hosts), Faults.NONE);
        world.payDebts(clean);
        change();
        for (int i = 0; i < target.view.deleteAfter(); i++) {
            ScopeTarget.SITES.forEach(
                    site -> clean.file(Upload.of(rows(List.of(site))).in(Mode.FORCE)));
        }
        time.pause(Ledger.CALL_MILLIS);
        ScopeTarget.SITES.forEach(site -> target.expect(site, rows(ScopeTarget.SITES), true));
    }

    private void act(Client client) {
        change();
        List<Product> rows = rows(time.chance(25) ? ScopeTarget.SITES : List.of(time.oneOf(ScopeTarget.SITES)));
        uploads += 2;
        String arrival = time.chance(40) ? "" : Integer.toString(time.chance(30) ? uploads - 5 : uploads);
        var upload = new Upload(rows, List.of(), Mode.APPLY, arrival, 0, null);
        int choice = time.random.nextInt(100);
        if (choice < 10) {
            List<Client.Permit> permits = client.check(rows);
            time.pause(gap());
            client.write(permits).accept(client);
        } else if (choice < 30) {
            client.page(Upload.of(rows.stream().filter(any -> time.chance(70)).toList()));
        } else {
            (choice < 31 ? client.staged(upload) : client.file(upload))
                    .filter(report -> report.status() == Status.SUPERSEDED)
                    .ifPresent(report -> target.superseded(upload));
        }
    }

    /** Each site keeps its first product, if only as a draft, so that its file names it. */
    private void change() {
        for (String sku : Product.SKUS.subList(0, 4)) {
            boolean first = Product.SKUS.indexOf(sku) < ScopeTarget.SITES.size();
            if (time.chance(50) || (first && !source.containsKey(sku))) {
                var row = new Product(sku, time.oneOf(List.of("A", "B", ScopeTarget.DRAFT)), ScopeTarget.siteOf(sku));
                source.compute(sku, (same, old) -> !first && time.chance(35) ? null : row);
            }
        }
    }

    private List<Product> rows(List<String> sites) {
        return source.values().stream().filter(row -> sites.contains(row.b())).toList();
    }

    private long gap() {
        return time.random.nextLong(time.oneOf(List.of(1, 30, 30, 100, 3_000, 40_000)));
    }
}
