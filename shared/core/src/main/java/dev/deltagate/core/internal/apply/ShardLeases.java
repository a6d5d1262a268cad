package dev.deltagate.core.internal.apply;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.internal.plan.Classifier;
import dev.deltagate.core.internal.work.Services;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.runtime.Backoff;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** One writer's dealings with a view's heads: recover, claim and release. See docs/guarantees.md. For one thread. */
final class ShardLeases {
    private static final Backoff BACKOFF = new Backoff(4, 256);

    private final Services services;
    private final Ledger ledger;
    private final Keyspace space;
    private final Classifier classifier;
    private final long deadline;
    /** Heads as last read or written, outside our claims. A stale one only gets a claim refused. */
    private final Map<Integer, Head> seen = new HashMap<>();
    /** Shards that nobody else has written since the plan. */
    private final Set<Integer> asPlanned = new HashSet<>();
    /** Shards that we keep leased, and until when, because one of our writes may still land. */
    private final Map<Integer, Long> lingering = new HashMap<>();

    ShardLeases(Services services, Keyspace space, Classifier classifier, long deadline, Map<Integer, Head> planned) {
        this.services = services;
        this.ledger = services.ledger();
        this.space = space;
        this.classifier = classifier;
        this.deadline = deadline;
        seen.putAll(planned);
        asPlanned.addAll(planned.keySet());
    }

    boolean asPlanned(int shard) {
        return asPlanned.contains(shard);
    }

    /** Claims the shards that are free, with these keys in doubt. It waits only if none is, and so holds nothing. */
    Lease claim(Map<Integer, List<Key>> wanted) {
        for (int attempt = 0; ; attempt++) {
            if (now() >= deadline) {
                throw DeltagateException.busy(
                        "view " + space.view() + " was busy until the deadline; nothing is lost, so try again");
            }
            List<Integer> unread =
                    wanted.keySet().stream().filter(it -> !seen.containsKey(it)).toList();
            if (!unread.isEmpty()) {
                seen.putAll(ledger.heads(space, unread));
            }
            if (wanted.keySet().stream().map(seen::get).anyMatch(Head::copying)) {
                throw DeltagateException.busy("feed " + space.feed()
                        + " is being copied to this ledger; let deltagate copy finish, or repeat it if it was stopped");
            }
            recover(wanted.keySet());
            List<Ledger.Swap> claims = claims(wanted);
            Lease lease = claims.isEmpty() ? null : new Lease(services, space, claims);
            Set<Integer> won = lease == null ? Set.of() : lease.shards();
            wanted.keySet().stream().filter(shard -> !won.contains(shard)).forEach(this::forget);
            if (lease != null && !won.isEmpty()) {
                return lease;
            }
            BACKOFF.sleep(services.scheduler(), attempt);
        }
    }

    /**
     * Commits a batch and clears its doubt. If this throws, the lease is left to lapse with its doubt in place.
     *
     * @param added per shard, how many entries the writes add, less those that they delete
     * @param unanswered shards with a change that may still reach the sink
     */
    void commit(Lease lease, List<Ledger.Write> writes, Map<Integer, Long> added, Set<Integer> unanswered) {
        lease.check();
        Set<Integer> unsettled = writes.isEmpty() ? Set.of() : ledger.write(space, writes, lease::check);
        long now = now();
        var before = new HashMap<Integer, Head>();
        var releases = new ArrayList<Ledger.Swap>();
        for (int shard : lease.shards()) {
            Head held = lease.head(shard);
            before.put(shard, requireNonNull(seen.get(shard)));
            if (unsettled.contains(shard) || unanswered.contains(shard)) {
                lingering.put(shard, held.deadline());
            }
            lingering.computeIfPresent(shard, (same, until) -> until > now ? until : null);
            // A late write repeats one that was acknowledged: nothing is in doubt, but the next writer must wait.
            long until = lingering.getOrDefault(shard, 0L);
            long entries = Math.max(0, held.entries() - held.doubt().size() + added.getOrDefault(shard, 0L));
            long owner = until == 0 ? 0 : held.owner();
            var free = new Head(Lease.nextSeq(held, now), owner, until, 0, List.of(), entries, held.expires());
            releases.add(new Ledger.Swap(shard, held.seq(), free));
        }
        Set<Integer> released = ledger.swap(space, releases);
        var byShard = writes.stream()
                .collect(Collectors.groupingBy(write -> write.key().shard()));
        for (Ledger.Swap release : releases) {
            int shard = release.shard();
            Head from = requireNonNull(before.get(shard));
            if (!released.contains(shard)) {
                forget(shard);
                continue;
            }
            seen.put(shard, release.head());
            if (!from.leased() && !release.head().leased()) {
                List<Ledger.Write> own = byShard.getOrDefault(shard, List.of());
                services.cache()
                        .advance(space, shard, from.seq(), release.head().seq(), own);
            }
        }
    }

    private List<Ledger.Swap> claims(Map<Integer, List<Key>> wanted) {
        long now = now();
        long owner = services.scheduler().random() | 1;
        var claims = new ArrayList<Ledger.Swap>();
        wanted.forEach((shard, keys) -> {
            Head head = seen.get(shard);
            // Our own late writes are to other keys than this batch's, so we need not wait for them.
            boolean free = head != null
                    && head.doubt().isEmpty()
                    && (!head.leased() || head.deadline() <= now || lingering.containsKey(shard));
            if (head != null && free) {
                long seq = Lease.nextSeq(head, now);
                long entries = head.entriesAt(now) + keys.size();
                long expires = Math.max(head.expires(), classifier.horizon(now));
                var claim = new Head(seq, owner, now + Lease.MILLIS, seq, keys, entries, expires);
                claims.add(new Ledger.Swap(shard, head.seq(), claim));
            }
        });
        return claims;
    }

    /**
     * Turns lapsed leases' doubt into {@code resend} marks. The takeover keeps the doubt until the marks are stored, so
     * a crash here loses nothing, and no slow recoverer can write over a later writer's entries.
     */
    private void recover(Collection<Integer> shards) {
        long now = now();
        long owner = services.scheduler().random() | 1;
        var takeovers = new ArrayList<Ledger.Swap>();
        for (int shard : shards) {
            Head head = requireNonNull(seen.get(shard));
            if (!head.doubt().isEmpty() && head.deadline() <= now) {
                Head taken = head.leasedTo(owner, Lease.nextSeq(head, now), now + Lease.MILLIS);
                takeovers.add(new Ledger.Swap(shard, head.seq(), taken));
            }
        }
        if (takeovers.isEmpty()) {
            return;
        }
        var lease = new Lease(services, space, takeovers);
        var keys = new ArrayList<Key>();
        var added = new HashMap<Integer, Long>();
        for (int shard : lease.shards()) {
            keys.addAll(lease.head(shard).doubt());
            added.put(shard, (long) lease.head(shard).doubt().size());
        }
        if (!keys.isEmpty()) {
            commit(lease, marks(lease, keys), added, Set.of());
            // The marks are to keys that this batch may write too, so we wait for a late one like anyone else.
            lease.shards().forEach(lingering::remove);
        }
    }

    private List<Ledger.Write> marks(Lease lease, List<Key> keys) {
        Map<Key, Entry> found = ledger.get(space, keys);
        var marks = new ArrayList<Ledger.Write>();
        for (Key key : keys) {
            Entry mark = classifier.doubted(
                    key, found.get(key), now(), lease.head(key.shard()).claimed());
            if (mark != null && !mark.equals(found.get(key))) {
                marks.add(new Ledger.Write(key, mark));
            }
        }
        return marks;
    }

    private void forget(int shard) {
        seen.remove(shard);
        asPlanned.remove(shard);
        lingering.remove(shard);
    }

    private long now() {
        return services.scheduler().now();
    }
}
