package dev.deltagate.core.internal.split;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Fingerprinter;
import dev.deltagate.core.internal.work.Migration;
import dev.deltagate.core.internal.work.Position;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.ledger.ScopeState;
import dev.deltagate.core.ledger.VersionedViewState;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.runtime.Progress;
import dev.deltagate.core.source.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The first step: reads a group of parts once, and spools each row for every view. It reads no entry. */
public final class Splitter {
    private final RunContext context;
    private final List<ViewSplitter> splitters = new ArrayList<>();
    /** The state of each splitter's view. */
    private final List<VersionedViewState> states = new ArrayList<>();

    private final List<SplitResult.Part> parts = new ArrayList<>();
    private final Map<Integer, Columns> headers = new HashMap<>();
    private final Map<Integer, String> uris = new HashMap<>();
    private final ColumnCensus census = new ColumnCensus();
    private final Row row = new Row();
    private final Encoder spooled = new Encoder();
    private Columns header = Columns.NONE;
    private int sourceNumber;
    private String sourceUri = "";

    /** How many files of the source have been started, if it is an archive of several. */
    private int files;

    private String uri = "";
    private long rows;
    private long malformed;
    private long malformedBefore;
    private String firstFault = "";

    public Splitter(RunContext context, List<VersionedViewState> viewStates, int group, int firstPart) {
        this.context = context;
        sourceNumber = firstPart;
        for (VersionedViewState known : viewStates) {
            Migration migration = Migration.of(context.run(), known, Columns.NONE);
            if (migration == null) {
                add(known, context.run().feed().view(known.view()), null, group);
            } else if (migration.changesKey()) {
                add(known, migration.before(), asStored(migration, known), group);
                add(known, migration.adopted(), null, group);
            } else {
                add(known, migration.after(), asStored(migration, known), group);
            }
        }
    }

    private void add(VersionedViewState known, View view, @Nullable Fingerprinter previous, int group) {
        splitters.add(new ViewSplitter(context, view, previous, group, part -> uris.getOrDefault(part, uri)));
        states.add(known);
    }

    public SplitResult read(List<? extends Source> sources) {
        long skipped = 0;
        for (Source source : sources) {
            skipped += read(source);
        }
        var shares = new LinkedHashMap<String, SplitResult.Share>();
        for (int i = 0; i < splitters.size(); i++) {
            View view = splitters.get(i).view();
            VersionedViewState known = states.get(i);
            shares.put(
                    view.name(),
                    splitters
                            .get(i)
                            .finish(
                                    part -> requireNonNull(headers.get(part)),
                                    scopes -> scopeStates(known, view, scopes)));
        }
        return new SplitResult(parts, malformed, skipped, census.names(), census.common(), census.filled(), shares);
    }

    /** Returns how many of its lines were no record. */
    private long read(Source source) {
        sourceUri = source.uri();
        files = 0;
        startPart(sourceUri);
        var given = GivenFields.of(context.run(), sourceUri);
        try (var pipe = new RowPipe(uri, given, this::nextFile, this::header, this::accept)) {
            source.read(context.run().feed(), pipe);
            pipe.finish();
            endPart(pipe);
            if (rows == 0) {
                splitters.forEach(splitter -> splitter.given(given.values()));
            }
            sourceNumber++;
            return pipe.skipped();
        }
    }

    private void nextFile(RowPipe pipe, String file) {
        if (files > 0) {
            endPart(pipe);
        }
        if (parts.size() >= Limits.PARTS) {
            throw DeltagateException.limit(
                    sourceUri + ": its files bring the run past the limit of " + Limits.PARTS + " parts");
        }
        files++;
        startPart(file);
    }

    private void startPart(String name) {
        uri = name;
        header = Columns.NONE;
        rows = 0;
        firstFault = "";
        malformedBefore = malformed;
    }

    private void endPart(RowPipe pipe) {
        if (rows > 0 && malformed - malformedBefore == rows && !context.run().page()) {
            throw DeltagateException.input(firstFault + "; no row of the file is well formed");
        }
        parts.add(pipe.result(partNumber(), sourceUri, header, rows));
        headers.put(partNumber(), header);
        uris.put(partNumber(), uri);
    }

    private int partNumber() {
        return Position.part(sourceNumber, Math.max(files - 1, 0));
    }

    private Map<String, ScopeState> scopeStates(VersionedViewState known, View view, Set<String> scopes) {
        int generation = known.state().editionFor(view).generation();
        var found = new ConcurrentHashMap<String, ScopeState>();
        context.services()
                .inParallel(
                        scopes,
                        scope -> found.put(
                                scope,
                                context.states()
                                        .scope(known, generation, scope)
                                        .read()
                                        .value()));
        return found;
    }

    private static Fingerprinter asStored(Migration migration, VersionedViewState known) {
        return new Fingerprinter(
                migration.before(), known.state().export().columns().known());
    }

    private void header(Columns columns, long line) {
        List<String> missing = context.run().feed().fieldNames().stream()
                .filter(field -> columns.columnOf(field) < 0)
                .toList();
        if (!missing.isEmpty()) {
            throw DeltagateException.input(Parts.place(uri, line) + ": the header lacks " + String.join(", ", missing)
                    + "; correct the feed's settings or the export. The columns are: " + columns);
        }
        header = columns;
    }

    private void accept(RowBatch batch) {
        context.checkDeadline();
        if (context.run().page() && rows + batch.count > Limits.PAGE_RECORDS) {
            throw DeltagateException.limit(
                    "a page holds at most " + Limits.PAGE_RECORDS + " records; send several pages, or a file");
        }
        for (int i = 0; i < batch.count; i++) {
            row.moveTo(batch.columns[i], batch.cells.array(), batch.starts[i]);
            var position = new Position(partNumber(), rows, batch.lines[i]);
            if (RowBatch.LEFT_OUT.equals(batch.problems[i])) {
                splitters.forEach(splitter -> splitter.leftOut(row, position));
            } else {
                accept(position, batch.problems[i]);
            }
        }
        context.resources().progress().advance(Progress.Phase.READING, batch.count, -1);
    }

    private void accept(Position position, @Nullable String problem) {
        if (problem == null) {
            census.add(row, header.size() == 0);
        } else {
            malformed++;
            firstFault = firstFault.isEmpty() ? Parts.place(uri, position.line()) + ": " + problem : firstFault;
        }
        rows++;
        row.writeTo(spooled.resize(0), header);
        for (int i = 0; i < splitters.size(); i++) {
            splitters.get(i).accept(row, spooled, position, problem);
        }
    }
}
