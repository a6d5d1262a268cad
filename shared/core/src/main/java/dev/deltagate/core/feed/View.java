package dev.deltagate.core.feed;

import dev.deltagate.core.condition.Condition;
import dev.deltagate.core.target.Target;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one target cares about in a feed, with inherited settings filled in. docs/feeds.md describes each. */
public record View(
        String name,
        List<String> key,
        boolean snapshot,
        Comparison comparison,
        @Nullable Duration ttl,
        Keep keep,
        Screening screening,
        Shape shape,
        @Nullable Dedupe dedupe,
        Guard guard,
        int deleteAfter,
        boolean trackFields,
        boolean allowPages,
        Queues queues,
        @Nullable Target target) {

    public boolean keyed() {
        return !key.isEmpty();
    }

    /** The dedupe window, if it is a duration. */
    public @Nullable Duration window() {
        return dedupe == null ? null : dedupe.window();
    }

    /** The scope is kept only if it leads the other key too. */
    public View with(String name, List<String> key, Comparison comparison) {
        List<String> scope = Shape.leads(shape.scope(), key) ? shape.scope() : List.of();
        return new View(
                name,
                key,
                snapshot,
                comparison,
                ttl,
                keep,
                screening,
                new Shape(shape.where(), shape.select(), shape.omit(), shape.group(), scope),
                dedupe,
                guard,
                deleteAfter,
                trackFields,
                allowPages,
                queues,
                target);
    }

    /** The fields that make a duplicate, if the feed names them. */
    public List<String> dedupeBy() {
        return dedupe == null ? List.of() : dedupe.by();
    }

    public boolean scoped() {
        return !shape.scope().isEmpty();
    }

    public boolean grouped() {
        return shape.group() != null;
    }

    /** Whether the view remembers anything between runs. */
    public boolean usesLedger() {
        return keyed() || window() != null;
    }

    /** Every field that a setting names. */
    public Set<String> fieldNames() {
        var names = new LinkedHashSet<>(key);
        names.addAll(comparison.fields());
        names.addAll(dedupeBy());
        names.addAll(screening.required());
        screening.preconditions().forEach(test -> names.addAll(test.fields()));
        names.addAll(shape.where() == null ? Set.of() : shape.where().fields());
        names.addAll(shape.select());
        names.addAll(shape.lineFields());
        names.addAll(comparison.normalize().keySet());
        names.addAll(comparison.ignore());
        return names;
    }

    /** What goes into a fingerprint: the {@code fields}, or all if there are none, less {@code ignore}. Hidden fields never do. */
    public record Comparison(
            List<String> fields, List<String> ignore, Map<String, List<Normalizer>> normalize, Hash hash) {}

    /** Which rows are rejected, and what follows. */
    public record Screening(List<String> required, List<Condition> preconditions, OnError onError) {}

    /**
     * Every keyless view has one.
     *
     * @param by empty for the key and the compared fields
     * @param window null for one run
     */
    public record Dedupe(List<String> by, @Nullable Duration window, long maxRecords) {}

    /** Queue URLs. */
    public record Queues(
            @Nullable String changes,
            @Nullable String duplicates,
            @Nullable String rejects) {}

    /** The fingerprint's algorithm. */
    public enum Hash {
        SHA256,
        MD5;

        public int bytes() {
            return this == MD5 ? 16 : 32;
        }
    }

    /** Which of a key's differing rows in one run counts. */
    public enum Keep {
        LAST,
        FIRST,
        FAIL
    }

    /** What follows from a rejected row. */
    public enum OnError {
        REJECT,
        DISCARD,
        FAIL
    }
}
