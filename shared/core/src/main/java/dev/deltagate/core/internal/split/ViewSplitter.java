package dev.deltagate.core.internal.split;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.FieldPath;
import dev.deltagate.core.fingerprint.Fingerprinter;
import dev.deltagate.core.internal.work.Intent;
import dev.deltagate.core.internal.work.Position;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.spool.BlockWriter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Screens, dedupes and fingerprints one view's rows, and sorts them into shards. */
final class ViewSplitter {
    private final RunContext context;
    private final View view;
    private final Fingerprinter fingerprinter;
    private final @Nullable Fingerprinter previous;
    private final PartEnds ends = new PartEnds();
    private final ShardIndex.Writer index;
    private final BlockWriter rejects;
    private final BlockWriter duplicates;
    private final BlockWriter passed;
    private final boolean listsRejects;
    private final boolean listsDuplicates;
    private final @Nullable RunDedupe dedupe;
    private final Tally tally = Tally.empty();
    private final Encoder key = new Encoder();
    private final List<String> unseen = new ArrayList<>();
    private final List<FieldPath> unseenFields = new ArrayList<>();
    private @Nullable Columns unseenAmong;
    private long rows;

    /** In a migration, each row also gets the fingerprint that {@code previous} gives. */
    ViewSplitter(RunContext context, View view, @Nullable Fingerprinter previous, int group) {
        this.previous = previous;
        this.context = context;
        this.view = view;
        String folder = view.name() + "/" + group + "/";
        fingerprinter = new Fingerprinter(view);
        index = new ShardIndex.Writer(context.spool(), view, group);
        rejects = new BlockWriter(context.spool(), folder + "rejects");
        duplicates = new BlockWriter(context.spool(), folder + "duplicates");
        passed = new BlockWriter(context.spool(), folder + "passed");
        listsRejects = context.lists(view, Verdict.REJECTED);
        listsDuplicates = context.lists(view, Verdict.DUPLICATE);
        View.Dedupe settings = view.dedupe();
        dedupe = settings != null && settings.window() == null
                ? new RunDedupe(context.spool(), folder, settings.maxRecords())
                : null;
        unseen.addAll(view.key());
        unseen.addAll(view.comparison().fields());
        unseen.addAll(view.dedupeBy());
    }

    View view() {
        return view;
    }

    /** Takes a line that {@code skip-last} leaves out, for the plan to see whether it is a stored record. */
    void leftOut(Row row, Position position) {
        fingerprinter.screen(row, key);
        if (key.size() > 0) {
            index.addLeftOut(key, position);
        }
    }

    /** Takes the next row; {@code spooled} is what it wrote of itself. */
    void accept(Row row, Encoder spooled, Position position, String uri, @Nullable String malformed) {
        key.resize(0);
        if (malformed == null && !unseen.isEmpty()) {
            look(row);
        }
        String rejection = malformed != null ? malformed : fingerprinter.screen(row, key);
        if (rejection != null) {
            reject(spooled, position, uri, rejection);
        } else if (dedupe != null) {
            dedupe.add(rows, fingerprinter.identity(row, key), key, spooled, position);
        } else if (view.keyed()) {
            addKeyed(row, spooled, position);
        } else {
            // In a time window, what makes a duplicate is the ledger's key.
            byte[] identity = fingerprinter.identity(row, key);
            index.add(key.raw(Base64.getUrlEncoder().withoutPadding().encode(identity)), identity, spooled, position);
        }
        rows++;
    }

    SplitResult.Share finish(IntFunction<Columns> headers) {
        if (dedupe != null) {
            var row = new Row();
            dedupe.replay(key, (identity, spooled, position, first) -> {
                if (first != null) {
                    String reason = "repeats " + first.seenFrom(position);
                    setAside(Verdict.DUPLICATE, listsDuplicates ? duplicates : null, spooled, position, reason);
                } else if (view.keyed()) {
                    row.moveTo(bare(spooled).array(), headers.apply(position.part()));
                    addKeyed(row, spooled, position);
                } else {
                    var intent = Intent.ofRow(context.run(), new Bytes(identity), Bytes.EMPTY);
                    passed.add(new WorkItem(WorkItem.NO_KEY, intent, null, Verdict.NEW, position, bare(spooled), ""));
                }
            });
        }
        tally.add(Verdict.NEW, passed.records());
        tally.asides().addAll(rejects.finish());
        tally.asides().addAll(duplicates.finish());
        return new SplitResult.Share(tally, index.finish(), unseen, passed.finish(), ends.finish());
    }

    private void addKeyed(Row row, Encoder spooled, Position position) {
        byte[] fingerprint = fingerprinter.fingerprint(row);
        if (previous != null) {
            fingerprint = new Encoder()
                    .raw(fingerprint)
                    .raw(previous.fingerprint(row))
                    .toArray();
        }
        ends.add(position, index.add(key, fingerprint, spooled, position));
    }

    private void reject(Encoder spooled, Position position, String uri, String reason) {
        if (view.screening().onError() == View.OnError.FAIL) {
            throw DeltagateException.input(Parts.place(uri, position.line()) + ": " + reason
                    + "; correct the row, or set on-error: reject to set such rows aside");
        }
        tally.examples()
                .computeIfAbsent(Verdict.REJECTED.name(), first -> Parts.place(uri, position.line()) + ": " + reason);
        tally.add(Tally.Extra.UNREADABLE, view.keyed() && key.size() == 0 ? 1 : 0);
        setAside(Verdict.REJECTED, listsRejects ? rejects : null, spooled, position, reason);
    }

    private void setAside(
            Verdict verdict, @Nullable BlockWriter list, Encoder spooled, Position position, String reason) {
        tally.add(verdict, 1);
        if (list != null) {
            list.add(WorkItem.aside(new Key(key.toArray()), verdict, position, bare(spooled), reason));
        }
        if (key.size() > 0 && context.run().deletesIn(view)) {
            index.addPresent(key, position);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Only skips work.
    private void look(Row row) {
        if (row.columns() != unseenAmong) {
            unseenAmong = row.columns();
            unseenFields.clear();
            unseen.forEach(name -> unseenFields.add(FieldPath.of(name, row.columns())));
        }
        for (FieldPath field : unseenFields) {
            if (field.existsIn(row)) {
                unseen.remove(field.name());
            }
        }
    }

    private static Bytes bare(Encoder spooled) {
        return new Bytes(new Decoder(spooled.array()).sized());
    }
}
