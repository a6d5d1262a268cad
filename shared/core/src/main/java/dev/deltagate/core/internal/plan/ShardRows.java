package dev.deltagate.core.internal.plan;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.KeyTable;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.split.ShardIndex;
import dev.deltagate.core.internal.split.ShardIndex.Line;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.spool.BlockWriter;
import org.jspecify.annotations.Nullable;

/** The row that counts for each key of one shard, as {@code keep} picks it. */
final class ShardRows {
    final KeyTable table;
    private final Parts parts;
    private final View view;
    private final ShardIndex index;
    private boolean repeats;

    ShardRows(Parts parts, View view, ShardIndex index, long rows) {
        this.parts = parts;
        this.view = view;
        this.index = index;
        table = new KeyTable(rows);
        index.forEach(record -> {
            int start = record.position();
            int slot = table.addIfAbsent(record);
            if (slot >= 0 && replaces(Line.afterKey(new Decoder(record.array(), start)), line(slot))) {
                table.replace(slot, new Decoder(record.array(), start));
            }
        });
    }

    Line line(int slot) {
        return Line.read(table.value(slot));
    }

    /** Counts the rows that lost to another with their key, and lists them if asked. */
    void setRepeatsAside(Tally tally, @Nullable BlockWriter list) {
        if (!repeats) {
            return;
        }
        index.forEach(record -> {
            var key = new Key(new Decoder(record.array(), record.position()).sized());
            Line line = Line.afterKey(record);
            Line kept = line(key.slotIn(table));
            if (line.onlyPresent() || line.address() == kept.address()) {
                return;
            }
            boolean conflicts = !line.fingerprint().equals(kept.fingerprint());
            tally.add(Verdict.DUPLICATE, 1);
            if (conflicts) {
                tally.add(Tally.Extra.CONFLICTS, 1);
                tally.examples()
                        .computeIfAbsent(
                                Tally.Extra.CONFLICTS.name(),
                                first -> parts.place(line.position()) + ": " + reason(line, kept));
            }
            if (list != null) {
                list.add(WorkItem.aside(key, Verdict.DUPLICATE, line.position(), index.row(line), reason(line, kept)));
            }
        });
    }

    private static String reason(Line line, Line kept) {
        String other = kept.position().seenFrom(line.position());
        return line.fingerprint().equals(kept.fingerprint())
                ? "repeats " + other
                : "has the key of " + other + ", which differs and was kept";
    }

    private boolean replaces(Line later, Line earlier) {
        if (later.onlyPresent() || earlier.onlyPresent()) {
            return earlier.onlyPresent() && (!later.onlyPresent() || later.address() < earlier.address());
        }
        repeats = true;
        if (later.fingerprint().equals(earlier.fingerprint())) {
            return false;
        }
        if (view.keep() == View.Keep.FAIL) {
            throw DeltagateException.input(parts.place(later.position()) + ": has the key " + view.key() + " of "
                    + earlier.position().seenFrom(later.position())
                    + " but other values; correct the export, or set keep to first or last");
        }
        return view.keep() == View.Keep.LAST;
    }
}
