package dev.deltagate.cli.table;

import static java.util.Objects.requireNonNull;

import dev.deltagate.cli.io.FileRoles;
import dev.deltagate.cli.io.Terminal;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.sink.Sink;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for an {@code --out} that is a table. */
public final class TableOptions {
    private static final String VIEW = "{view}";
    private static final List<String> UNWRITABLE =
            List.of(".xlsx", ".xlsm", ".xls", ".parquet", ".pq", ".csv.gz", ".tsv.gz", ".csv.zip");

    @Option(
            names = "--deletes",
            paramLabel = "FILE",
            description = "Put deleted keys in this table, and no _op column in that of --out.")
    private @Nullable Path deletes;

    @Option(
            names = "--formulas",
            paramLabel = "keep|escape",
            description = "For a table's cells that a spreadsheet would run. Default: refuse their records.")
    private @Nullable String formulas;

    /** Whether the name asks for a table. One that asks for a format which cannot be appended to is refused. */
    public static boolean isTable(Path out) {
        String name = out.toString().toLowerCase(Locale.ROOT);
        if (UNWRITABLE.stream().anyMatch(name::endsWith)) {
            throw DeltagateException.setup(
                    "changes cannot be appended to a file such as " + out + "; give --out a .csv, .tsv or .jsonl file");
        }
        return TableFormat.of(out).isPresent();
    }

    /** Refuses options that do not fit the feed or would overwrite a file. {@code table} is null if there is none. */
    public void check(@Nullable Path table, Feed feed, FileRoles roles) {
        if (table == null) {
            if (deletes != null || formulas != null) {
                throw DeltagateException.setup(
                        "--deletes and --formulas are for tables; give --out a .csv or .tsv file");
            }
            return;
        }
        formulas();
        if (deletes != null && TableFormat.of(deletes).isEmpty()) {
            throw DeltagateException.setup("--deletes writes a table; give it a .csv or .tsv file");
        }
        if (deletes != null && !feed.views().stream().allMatch(View::keyed)) {
            throw DeltagateException.setup(
                    "--deletes lists keys, and feed " + feed.name() + " has a view without one; leave it out");
        }
        check("--out", table, feed, roles);
        if (deletes != null) {
            check("--deletes", deletes, feed, roles);
        }
    }

    /** Opens each view's files. */
    public Function<View, Sink> open(Path table, Feed feed, Terminal terminal) {
        var sinks = new HashMap<String, Sink>();
        for (View view : feed.views()) {
            Path gone = deletes == null ? null : of(view, deletes);
            sinks.put(view.name(), new TableSink(view, of(view, table), gone, formulas(), terminal::say));
        }
        return view -> requireNonNull(sinks.get(view.name()));
    }

    private static void check(String option, Path file, Feed feed, FileRoles roles) {
        if (feed.views().size() > 1 && !file.toString().contains(VIEW)) {
            throw DeltagateException.setup("feed " + feed.name() + " has several views, and a table holds one; put "
                    + VIEW + " in the name, as in " + option + " 'changes-" + VIEW + ".csv'");
        }
        feed.views().forEach(view -> roles.writes(option, of(view, file)));
    }

    private static Path of(View view, Path file) {
        return Path.of(file.toString().replace(VIEW, view.name()));
    }

    private Formulas formulas() {
        return formulas == null
                ? Formulas.REFUSE
                : switch (formulas) {
                    case "keep" -> Formulas.KEEP;
                    case "escape" -> Formulas.ESCAPE;
                    default -> throw DeltagateException.setup("--formulas is keep or escape");
                };
    }
}
