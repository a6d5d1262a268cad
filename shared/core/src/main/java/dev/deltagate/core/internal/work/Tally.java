package dev.deltagate.core.internal.work;

import dev.deltagate.core.report.Counts;
import dev.deltagate.core.report.Verdict;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What one step found in one view. Steps add their tallies up, across functions as JSON. For one thread.
 *
 * @param fields changes per column
 * @param asides the spool streams that hold duplicates and rejects
 * @param examples the first place and reason per count, for warnings
 * @param missingEnds those of the last snapshot's last keys that this one lacks
 */
public record Tally(
        Map<String, Long> counts,
        Map<String, Long> fields,
        List<String> asides,
        Map<String, String> examples,
        List<String> missingEnds) {
    private static final int COLUMNS_REPORTED = 200;

    public static Tally empty() {
        return new Tally(new HashMap<>(), new TreeMap<>(), new ArrayList<>(), new HashMap<>(), new ArrayList<>());
    }

    /** Counts a {@link Verdict} or an {@link Extra}. */
    public void add(Enum<?> what, long number) {
        counts.merge(what.name(), number, Long::sum);
    }

    public long get(Enum<?> what) {
        return counts.getOrDefault(what.name(), 0L);
    }

    public Tally add(Tally other) {
        other.counts.forEach((what, number) -> counts.merge(what, number, Long::sum));
        other.fields.forEach((field, number) -> fields.merge(field, number, Long::sum));
        other.examples.forEach(examples::putIfAbsent);
        asides.addAll(other.asides);
        missingEnds.addAll(other.missingEnds);
        return this;
    }

    public Counts toCounts() {
        var verdicts = new EnumMap<Verdict, Long>(Verdict.class);
        for (Verdict verdict : Verdict.values()) {
            verdicts.put(verdict, get(verdict));
        }
        var noisiest = new LinkedHashMap<String, Long>();
        fields.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(COLUMNS_REPORTED)
                .forEach(field -> noisiest.put(field.getKey(), field.getValue()));
        return new Counts(verdicts, get(Extra.CONFLICTS), get(Extra.WITHHELD), get(Extra.REFUSED), noisiest);
    }

    /** What is counted beside the verdicts. */
    public enum Extra {
        CONFLICTS,
        /** Rows that are malformed, or whose key is blank. */
        UNREADABLE,
        /** Deletes that those rows held back. */
        WITHHELD,
        /** New and changed groups that those rows held back. */
        WAITING,
        /** Stored keys that a snapshot lacks, and that nobody named for resending. */
        MISSING,
        /** Missing keys whose delete was not sent: it is withheld, not yet due, or was refused. */
        UNDELETED,
        /** Stored keys in lines that {@code skip-last} leaves out. */
        LEFT_OUT,
        /** Changed records on a last line that has no line end. */
        UNFINISHED_CHANGES,
        /** Changed records that fill a new column. */
        NEW_COLUMN_CHANGES,
        /** Numbers with a comma that a normaliser passed over. Only an example is kept. */
        DECIMAL_COMMAS,
        /** Changes that the sink can never accept. */
        REFUSED,
        /** Live entries that a snapshot's scan met. */
        STORED,
        /** Deletes, sent or withheld, that nobody asked for by name. */
        GUARDED_DELETES,
        /** Changes that are not mere resends. */
        GUARDED_CHANGES
    }
}
