package dev.deltagate.core.internal.split;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.Limits;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.work.Position;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.ledger.LastExport;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A run's whole input, once read: the results of splitting its groups, in order. */
public final class Parts {
    /** Below this, a member that every record has may still be an optional one. */
    private static final int ROWS_TO_TRUST = 11;

    private final List<SplitResult> groups;
    private final List<SplitResult.Part> parts = new ArrayList<>();
    private final List<Columns> headers = new ArrayList<>();
    private final Map<Integer, Integer> indexByNumber = new HashMap<>();

    public Parts(List<SplitResult> groups) {
        this.groups = groups;
        groups.forEach(group -> parts.addAll(group.parts()));
        Columns last = Columns.NONE;
        for (SplitResult.Part part : parts) {
            last = last.names().equals(part.header()) ? last : new Columns(part.header());
            indexByNumber.put(part.number(), headers.size());
            headers.add(last);
        }
    }

    public List<SplitResult.Share> shares(View view) {
        return groups.stream().map(group -> group.views().get(view.name())).toList();
    }

    public long read() {
        return parts.stream().mapToLong(SplitResult.Part::rows).sum();
    }

    public long malformed() {
        return groups.stream().mapToLong(SplitResult::malformed).sum();
    }

    public long skipped() {
        return groups.stream().mapToLong(SplitResult::skipped).sum();
    }

    public List<SplitResult.Part> all() {
        return parts;
    }

    /** What splitting found in one view. */
    public Tally tally(View view) {
        Tally tally = Tally.empty();
        shares(view).forEach(share -> tally.add(share.tally()));
        return tally;
    }

    /** As in {@link LastExport#ends}. */
    public List<String> ends(View view) {
        return shares(view).stream()
                .flatMap(share -> share.ends().values().stream())
                .flatMap(List::stream)
                .toList();
    }

    /** The same for one scope. */
    public List<String> ends(View view, String scope) {
        return shares(view).stream()
                .flatMap(share -> share.ends().getOrDefault(scope, List.of()).stream())
                .toList();
    }

    /** How many parts lack their last line end. */
    public int unfinished() {
        return (int) parts.stream().filter(SplitResult.Part::unfinished).count();
    }

    /** Whether the row is on a last line that has no line end. */
    public boolean isUnfinished(Position position) {
        SplitResult.Part part = parts.get(index(position));
        return part.unfinished() && position.index() == part.rows() - 1;
    }

    /** How many records fill a column, given in lower case. */
    public long filled(String column) {
        return groups.stream()
                .mapToLong(group -> group.filled().getOrDefault(column, 0L))
                .sum();
    }

    /** The columns that any part or record has. */
    public Columns anywhere() {
        var names = new LinkedHashMap<String, String>();
        Stream.concat(headers.stream().distinct().flatMap(header -> header.names().stream()), names().stream())
                .forEach(name -> names.putIfAbsent(Columns.fold(name), name));
        return new Columns(names.values().stream().limit(Limits.COLUMNS).toList());
    }

    public long indexed(View view, int shard) {
        long rows = 0;
        for (SplitResult group : groups) {
            rows += requireNonNull(group.views().get(view.name())).indexed().get(shard);
        }
        return rows;
    }

    public List<String> uris() {
        return parts.stream().map(SplitResult.Part::source).distinct().toList();
    }

    public String uri(Position position) {
        return parts.get(position.isRow() ? index(position) : 0).uri();
    }

    public String place(Position position) {
        return place(uri(position), position.line());
    }

    static String place(String uri, long line) {
        return uri + ", line " + line;
    }

    /** Moves the window to the item's row. */
    public Row open(WorkItem item, Row window) {
        return window.moveTo(item.row().array(), headers.get(index(item.position())));
    }

    private int index(Position position) {
        return requireNonNull(indexByNumber.get(position.part()));
    }

    public boolean hasHeader() {
        return headers.stream().anyMatch(header -> header.size() > 0);
    }

    /** Those of the columns that some header does not list, or that no record of the other parts has. */
    public List<String> lacking(List<String> columns) {
        List<Columns> listed =
                headers.stream().distinct().filter(header -> header.size() > 0).toList();
        Set<String> met = names().stream().map(Columns::fold).collect(Collectors.toSet());
        return columns.stream()
                .filter(column -> listed.stream().anyMatch(header -> header.indexOf(column) < 0)
                        || (!met.isEmpty() && !met.contains(Columns.fold(column))))
                .toList();
    }

    /** The names met in records that name their own fields. */
    public Set<String> names() {
        var names = new LinkedHashSet<String>();
        groups.forEach(group -> names.addAll(group.names()));
        return names;
    }

    /** The columns that the input as a whole can be said to have. */
    public Columns columns() {
        var candidates = new ArrayList<List<String>>();
        headers.stream().distinct().filter(header -> header.size() > 0).forEach(it -> candidates.add(it.names()));
        if (candidates.isEmpty() && read() >= ROWS_TO_TRUST) {
            groups.stream().map(SplitResult::common).filter(it -> it != null).forEach(candidates::add);
        }
        var shared = new ArrayList<>(candidates.isEmpty() ? List.<String>of() : candidates.get(0));
        for (List<String> names : candidates) {
            var others = new Columns(names);
            shared.removeIf(name -> others.indexOf(name) < 0);
        }
        return new Columns(shared);
    }
}
