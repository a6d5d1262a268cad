package dev.deltagate.core.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.split.ScopeTracker;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.LastExport;
import dev.deltagate.core.ledger.ScopeState;
import dev.deltagate.core.ledger.ViewState;
import dev.deltagate.core.run.Run;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The scopes that a run speaks for in one view. A scope is named by the text that its keys start with, and a view
 * without scopes has the one whose name is empty.
 *
 * @param fields how many of the key's fields make a scope
 * @param current the scopes that the run names, as it found them
 * @param superseded those that it names too, but for which the apply of a newer upload has begun
 */
public record Scopes(int fields, Map<String, ScopeState> current, Set<String> superseded, int edition) {
    static Scopes of(Run run, View view, Parts parts, ViewState state) {
        if (!view.scoped() || run.page()) {
            return new Scopes(
                    0, Map.of("", state.asScope()), Set.of(), state.edition().number());
        }
        var current = new TreeMap<String, ScopeState>();
        parts.shares(view).forEach(share -> current.putAll(share.scopes()));
        if (current.size() > Limits.SCOPES) {
            throw ScopeTracker.tooMany(view);
        }
        Set<String> superseded = current.entrySet().stream()
                .filter(scope -> scope.getValue().overtaken(run.arrival()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        current.keySet().removeAll(superseded);
        return new Scopes(
                view.shape().scope().size(),
                current,
                superseded,
                state.edition().number());
    }

    public boolean covers(Key key) {
        return fields == 0 || current.containsKey(key.scope(fields));
    }

    /** The number that a run has among the snapshots of the key's scope. */
    long snapshotNumber(Key key, String runId) {
        return requireNonNull(current.get(key.scope(fields))).snapshot().numberOf(runId);
    }

    /** The last exports of these scopes as one: all their ends, the columns of the latest, and the least that any tolerated. */
    LastExport last() {
        List<ScopeState> seen = current.values().stream()
                .filter(scope -> scope.export().unreadable() != LastExport.NEVER)
                .toList();
        if (fields == 0 || seen.isEmpty()) {
            return fields == 0 ? requireNonNull(current.get("")).export() : LastExport.NONE;
        }
        ScopeState latest = Collections.max(
                seen, Comparator.comparing(scope -> scope.snapshot().run()));
        return new LastExport(
                latest.edition() == edition ? latest.export().columns() : LastExport.ColumnUse.NONE,
                seen.stream().flatMap(scope -> scope.export().ends().stream()).toList(),
                latest.export().unfinished(),
                seen.stream()
                        .mapToLong(scope -> scope.export().unreadable())
                        .min()
                        .orElseThrow());
    }
}
