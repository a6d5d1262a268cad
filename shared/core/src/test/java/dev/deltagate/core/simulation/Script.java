package dev.deltagate.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.ledger.Ledger;
import java.util.ArrayList;
import java.util.List;

/** A schedule written by hand, on one host with a true clock. */
final class Script {
    static final String KEY = Product.SKUS.get(0);
    static final String NEIGHBOUR = Product.SKUS.get(1);
    static final List<Product> A = List.of(new Product(KEY, "A", "A"));
    static final List<Product> B = List.of(new Product(KEY, "B", "A"));

    final World world;
    final Host host;
    private final List<String> trace = new ArrayList<>();

    /** Without a cache, which would hide damage to the ledger's entries. */
    Script(Setup setup) {
        this(setup, 0);
    }

    Script(Setup setup, long cacheBytes) {
        var terms = new World.Terms(false, 0, new Ledger.Tuning(60, 2, 1000, 1), 0);
        world = new World(new Timeline(0, trace), setup, terms);
        host = world.host(0, cacheBytes);
    }

    Client client() {
        return with(Faults.NONE);
    }

    Client with(Faults faults) {
        return new Client(world, host, faults);
    }

    /** A client whose first request of a kind meets a fault. */
    Client with(Fault.Call call, Fault.Kind kind, long millis) {
        return with(Faults.at(call, kind, millis));
    }

    /** Runs rows as a file, without faults. */
    void file(List<Product> rows) {
        assertThat(client().file(Upload.of(rows))).isPresent();
    }

    /** Starts the second a millisecond after the first, and waits for both. */
    void race(Runnable first, Runnable second) {
        world.time.together(List.of(first, () -> {
            world.time.pause(1);
            second.run();
        }));
    }

    Target target() {
        return world.targets.get(0);
    }

    /** What the first view's queue delivered: each row's first field, or "-" for a delete. */
    List<String> delivered() {
        return world.downstreams.get(0).delivered.stream()
                .map(change -> change.row() == null ? "-" : change.row().a())
                .toList();
    }

    /** Requires every invariant, with this as the source's last state. */
    void settle(List<Product> source) {
        try {
            world.settle(host, source);
        } catch (AssertionError e) {
            throw new AssertionError(e.getMessage() + "\n" + String.join("\n", trace), e);
        }
    }
}
