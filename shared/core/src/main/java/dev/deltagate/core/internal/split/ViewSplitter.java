package dev.deltagate.core.internal.split;

import static java.util.Objects.requireNonNullElse;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.condition.Condition;
import dev.deltagate.core.feed.Shape;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.DecimalCommas;
import dev.deltagate.core.fingerprint.Fingerprinter;
import dev.deltagate.core.internal.work.Intent;
import dev.deltagate.core.internal.work.Position;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.ScopeState;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.spool.BlockWriter;
import java.util.Base64;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Filters, screens, dedupes, groups and fingerprints one view's rows, and sorts them into shards. */
final class ViewSplitter implements RowGrouper.Visitor {
    private final RunContext context;
    private final View view;
    private final IntFunction<String> uris;
    private final Fingerprinter fingerprinter;
    private final @Nullable Fingerprinter previous;
    private final ScopeTracker scopes;
    private final ShardIndex.Writer index;
    /** The rows that are set aside, for each verdict that someone wants them listed for. */
    private final Map<Verdict, BlockWriter> lists = new EnumMap<>(Verdict.class);

    private final BlockWriter passed;
    private final @Nullable RunDedupe dedupe;
    private final @Nullable RowGrouper grouper;
    private final UnseenFields unseen;
    private final DecimalCommas commas;
    private final Tally tally = Tally.empty();
    private final Encoder key = new Encoder();
    private final Encoder record = new Encoder();
    private long rows;

    /**
     * Prepares for one group of parts.
     *
     * @param previous in a migration, gives each record its second fingerprint
     * @param uris names each part by its number
     */
    ViewSplitter(RunContext context, View view, @Nullable Fingerprinter previous, int group, IntFunction<String> uris) {
        this.context = context;
        this.view = view;
        this.previous = previous;
        this.uris = uris;
        String folder = view.name() + "/" + group + "/";
        fingerprinter = new Fingerprinter(view);
        scopes = new ScopeTracker(view);
        unseen = new UnseenFields(view);
        commas = new DecimalCommas(view);
        index = new ShardIndex.Writer(context.spool(), view, group);
        passed = new BlockWriter(context.spool(), folder + "passed");
        for (Verdict verdict : List.of(Verdict.REJECTED, Verdict.DUPLICATE, Verdict.FILTERED, Verdict.GROUPED)) {
            if (context.lists(view, verdict)) {
                lists.put(verdict, new BlockWriter(context.spool(), folder + verdict));
            }
        }
        View.Dedupe settings = view.dedupe();
        dedupe = settings != null && settings.window() == null
                ? new RunDedupe(context.spool(), folder, settings.maxRecords())
                : null;
        Shape.Group lines = view.shape().group();
        grouper = lines == null ? null : new RowGrouper(context.spool(), folder, new GroupAssembler(view, lines));
    }

    View view() {
        return view;
    }

    /** Takes the fields that a part was given from outside, which may name a scope. */
    void given(Map<String, String> fields) {
        scopes.name(fields);
    }

    /** Takes a line that was left out as a trailer, for the plan to see whether it is a stored record. */
    void leftOut(Row row, Position position) {
        fingerprinter.screen(row, key);
        if (key.size() > 0) {
            index.addPresent(key, ShardIndex.Line.LEFT_OUT, position);
        }
    }

    /** Takes the next row; {@code spooled} is what it wrote of itself. */
    void accept(Row row, Encoder spooled, Position position, @Nullable String malformed) {
        key.resize(0);
        String rejection = malformed;
        Condition.Outcome wanted = Condition.Outcome.PASSED;
        if (malformed == null) {
            unseen.look(row);
            rejection = fingerprinter.screen(row, key);
            Condition where = view.shape().where();
            wanted = where == null ? wanted : where.test(row);
        }
        if (!wanted.passed() && wanted.evaluated()) {
            setAside(Verdict.FILTERED, () -> Bytes.EMPTY, position, wanted.reason());
        } else if (rejection != null || !wanted.passed()) {
            reject(() -> bare(spooled), position, requireNonNullElse(rejection, wanted.reason()));
            if (grouper != null && key.size() > 0) {
                grouper.add(key, null, position);
            }
        } else {
            pass(row, spooled, position);
        }
        rows++;
    }

    private void pass(Row row, Encoder spooled, Position position) {
        if (rows < DecimalCommas.ROWS_WATCHED) {
            commas.in(row).ifPresent(field -> example(Tally.Extra.DECIMAL_COMMAS, position, field));
        }
        if (dedupe != null) {
            dedupe.add(rows, fingerprinter.identity(row, key), key, spooled, position);
        } else if (grouper != null) {
            scopes.addRecord(key, position);
            grouper.add(key, spooled, position);
        } else if (view.keyed()) {
            scopes.addRecord(key, position);
            addKeyed(row, spooled, position);
        } else {
            // In a time window, what makes a duplicate is the ledger's key.
            byte[] identity = fingerprinter.identity(row, key);
            index.add(key.raw(Base64.getUrlEncoder().withoutPadding().encode(identity)), identity, spooled, position);
        }
    }

    /** {@code states} looks up what is stored of some scopes. */
    SplitResult.Share finish(IntFunction<Columns> headers, Function<Set<String>, Map<String, ScopeState>> states) {
        if (dedupe != null) {
            var row = new Row();
            dedupe.replay(key, (identity, spooled, position, first) -> {
                if (first != null) {
                    setAside(Verdict.DUPLICATE, () -> bare(spooled), position, "repeats " + first.seenFrom(position));
                } else if (view.keyed()) {
                    scopes.addRecord(key, position);
                    addKeyed(row.moveTo(bare(spooled).array(), headers.apply(position.part())), spooled, position);
                } else {
                    var intent = Intent.ofRow(context.run(), new Bytes(identity), Bytes.EMPTY);
                    passed.add(new WorkItem(WorkItem.NO_KEY, intent, null, Verdict.NEW, position, bare(spooled), ""));
                }
            });
        }
        if (grouper != null) {
            grouper.replay(headers, this);
        }
        tally.add(Verdict.NEW, passed.records());
        lists.values().forEach(list -> tally.asides().addAll(list.finish()));
        Map<String, List<String>> ends = scopes.finish();
        boolean scoped = view.scoped() && !context.run().page();
        return new SplitResult.Share(
                tally,
                index.finish(),
                unseen.names(),
                passed.finish(),
                ends,
                scoped ? states.apply(ends.keySet()) : Map.of());
    }

    @Override
    public void record(Key of, Row assembled, List<RowGrouper.Member> members) {
        Position first = members.get(0).position();
        key.resize(0).raw(of.utf8());
        assembled.writeTo(record.resize(0), Columns.NONE);
        addKeyed(assembled, record, first);
        tally.add(Verdict.GROUPED, members.size() - 1L);
        BlockWriter list = lists.get(Verdict.GROUPED);
        for (int i = 1; list != null && i < members.size(); i++) {
            Position further = members.get(i).position();
            list.add(WorkItem.aside(
                    of, Verdict.GROUPED, further, Bytes.EMPTY, "a line of the record on " + first.seenFrom(further)));
        }
    }

    @Override
    public void rejected(Key of, RowGrouper.Member row, String reason) {
        key.resize(0).raw(of.utf8());
        reject(row::spooled, row.position(), reason);
    }

    private void addKeyed(Row row, Encoder spooled, Position position) {
        byte[] fingerprint = fingerprinter.fingerprint(row);
        if (previous != null) {
            fingerprint = new Encoder()
                    .raw(fingerprint)
                    .raw(previous.fingerprint(row))
                    .toArray();
        }
        index.add(key, fingerprint, spooled, position);
    }

    private void reject(Supplier<Bytes> row, Position position, String reason) {
        if (view.screening().onError() == View.OnError.FAIL) {
            throw DeltagateException.input(
                    placed(position, reason) + "; correct the row, or set on-error: reject to set such rows aside");
        }
        example(Verdict.REJECTED, position, reason);
        tally.add(Tally.Extra.UNREADABLE, view.keyed() && key.size() == 0 ? 1 : 0);
        setAside(Verdict.REJECTED, row, position, reason);
    }

    private void example(Enum<?> of, Position position, String text) {
        tally.examples().computeIfAbsent(of.name(), first -> placed(position, text));
    }

    private String placed(Position position, String text) {
        return Parts.place(uris.apply(position.part()), position.line()) + ": " + text;
    }

    private void setAside(Verdict verdict, Supplier<Bytes> row, Position position, String reason) {
        tally.add(verdict, 1);
        BlockWriter list = lists.get(verdict);
        if (list != null) {
            list.add(WorkItem.aside(new Key(key.toArray()), verdict, position, row.get(), reason));
        }
        // The key of any other such row is spared the delete that a snapshot or the filter would send.
        if (key.size() > 0 && (context.run().deletesIn(view) || view.shape().where() != null)) {
            scopes.name(key);
            index.addPresent(
                    key, verdict == Verdict.FILTERED ? ShardIndex.Line.FILTERED : ShardIndex.Line.SET_ASIDE, position);
        }
    }

    private static Bytes bare(Encoder spooled) {
        return new Bytes(new Decoder(spooled.array()).sized());
    }
}
