package dev.deltagate.core.internal.apply;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.internal.work.Services;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.Ledger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The sole right to write some shards' entries and to send their changes, until a deadline. Thread-safe. */
final class Lease {
    static final long MILLIS = 30_000;
    /** Left before each call: time for the call, and as much again for clocks that disagree. */
    private static final long MARGIN = 2 * Ledger.CALL_MILLIS;

    private static final int EXTENSIONS_IN_A_ROW = 3;

    private final Services services;
    private final Keyspace space;
    private Map<Integer, Head> held;
    private long deadline;
    private boolean lost;

    /** Makes the claims, and holds those that succeed. All have the same owner and deadline. */
    Lease(Services services, Keyspace space, List<Ledger.Swap> claims) {
        this.services = services;
        this.space = space;
        this.deadline = claims.get(0).head().deadline();
        this.held = swap(services.ledger(), space, claims);
    }

    /** Every write raises {@code seq}, to the clock at least, so that a rebuilt ledger never rewinds it. */
    static long nextSeq(Head head, long now) {
        return Math.max(head.seq() + 1, now);
    }

    synchronized Set<Integer> shards() {
        return held.keySet();
    }

    synchronized Head head(int shard) {
        return requireNonNull(held.get(shard));
    }

    /** Extends the lease if a call made now might outlast it, and throws if it is no longer ours. */
    synchronized void check() {
        for (int attempt = 0; !lost && deadline - services.scheduler().now() < MARGIN; attempt++) {
            // If the extension throws, nobody knows which heads stand.
            lost = true;
            if (attempt < EXTENSIONS_IN_A_ROW) {
                extend();
            }
        }
        if (lost) {
            throw DeltagateException.unavailable(
                    "the run stalled and lost its lease on view " + space.view() + "; nothing is lost, so run it again",
                    null);
        }
    }

    private void extend() {
        long now = services.scheduler().now();
        var swaps = new ArrayList<Ledger.Swap>();
        held.forEach((shard, head) -> swaps.add(
                new Ledger.Swap(shard, head.seq(), head.leasedTo(head.owner(), nextSeq(head, now), now + MILLIS))));
        Map<Integer, Head> extended = swap(services.ledger(), space, swaps);
        if (extended.size() == held.size()) {
            held = extended;
            deadline = now + MILLIS;
            lost = false;
        }
    }

    private static Map<Integer, Head> swap(Ledger ledger, Keyspace space, List<Ledger.Swap> swaps) {
        Set<Integer> acknowledged = ledger.swap(space, swaps);
        List<Integer> refused = swaps.stream()
                .map(Ledger.Swap::shard)
                .filter(shard -> !acknowledged.contains(shard))
                .toList();
        // After a lost response the SDK's retry is refused by its own first attempt, which the owner token shows.
        Map<Integer, Head> standing = refused.isEmpty() ? Map.of() : ledger.heads(space, refused);
        var landed = new TreeMap<Integer, Head>();
        for (Ledger.Swap swap : swaps) {
            if (acknowledged.contains(swap.shard()) || swap.head().equals(standing.get(swap.shard()))) {
                landed.put(swap.shard(), swap.head());
            }
        }
        return landed;
    }
}
