package dev.deltagate.core.internal.split;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.work.Position;
import dev.deltagate.core.internal.work.RunContext;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.runtime.Progress;
import dev.deltagate.core.source.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first step: reads a group of parts once, and spools each row for every view. It touches no ledger. */
public final class Splitter {
    private final RunContext context;
    private final int firstPart;
    private final List<View> views;
    private final ViewSplitter[] splitters;
    private final List<SplitResult.Part> parts = new ArrayList<>();
    private final List<Columns> headers = new ArrayList<>();
    private final Map<String, String> names = new LinkedHashMap<>();
    private final Row row = new Row();
    private final Encoder spooled = new Encoder();
    private @Nullable List<String> common;
    private Columns header = Columns.NONE;
    private Columns lastNoted = header;
    private String uri = "";
    private long rows;
    private long malformed;

    public Splitter(RunContext context, List<View> views, int group, int firstPart) {
        this.context = context;
        this.firstPart = firstPart;
        this.views = views;
        this.splitters = views.stream()
                .map(view -> new ViewSplitter(context, view, group))
                .toArray(ViewSplitter[]::new);
    }

    public SplitResult read(List<? extends Source> sources) {
        for (Source source : sources) {
            uri = source.uri();
            header = Columns.NONE;
            rows = 0;
            try (var pipe = new RowPipe(uri, this::header, this::accept)) {
                source.read(context.run().feed(), pipe);
                pipe.finish();
            }
            parts.add(new SplitResult.Part(uri, header.names(), rows));
            headers.add(header);
        }
        var shares = new LinkedHashMap<String, SplitResult.Share>();
        for (int i = 0; i < splitters.length; i++) {
            shares.put(views.get(i).name(), splitters[i].finish(part -> headers.get(part - firstPart)));
        }
        return new SplitResult(parts, malformed, List.copyOf(names.values()), common, shares);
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
            accept(new Position(firstPart + parts.size(), rows++, batch.lines[i]), batch.problems[i]);
        }
        context.resources().progress().advance(Progress.Phase.READING, batch.count, -1);
    }

    private void accept(Position position, @Nullable String problem) {
        if (problem != null) {
            malformed++;
        } else if (header.size() == 0) {
            note(row.columns());
        }
        row.writeTo(spooled.resize(0), header);
        for (ViewSplitter splitter : splitters) {
            splitter.accept(row, spooled, position, uri, problem);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Only skips work.
    private void note(Columns columns) {
        if (columns == lastNoted) {
            return;
        }
        lastNoted = columns;
        for (int i = 0; i < columns.size() && names.size() < Limits.COLUMNS; i++) {
            names.putIfAbsent(columns.folded(i), columns.names().get(i));
        }
        if (common == null) {
            common = new ArrayList<>(columns.names());
        }
        common.removeIf(name -> columns.indexOf(name) < 0);
    }
}
