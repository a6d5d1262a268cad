package dev.deltagate.cli.command;

import dev.deltagate.cli.io.FileRoles;
import dev.deltagate.cli.io.LineSink;
import dev.deltagate.cli.io.ProgressDisplay;
import dev.deltagate.cli.io.ReportFile;
import dev.deltagate.cli.io.RunEnding;
import dev.deltagate.cli.io.StopSignal;
import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.options.Backend;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.FeedOptions;
import dev.deltagate.cli.options.Flags;
import dev.deltagate.cli.options.InputOptions;
import dev.deltagate.cli.options.Inputs;
import dev.deltagate.cli.options.OpenFeed;
import dev.deltagate.cli.options.OutputOptions;
import dev.deltagate.cli.options.RunInput;
import dev.deltagate.cli.table.TableOptions;
import dev.deltagate.cli.text.Samples;
import dev.deltagate.cli.text.Summary;
import dev.deltagate.core.Engine;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.runtime.Progress;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.source.Source;
import dev.deltagate.core.spool.LocalSpool;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Compare an export with what was last sent, and send the changes.",
        footer = {
            "  deltagate run products export.csv --key sku --snapshot",
            "  deltagate run products.yaml export.csv --dry-run",
            "  deltagate run products.yaml --from 'gpg -d export.csv.gpg'",
            "  deltagate run products.yaml part1.csv.gz part2.csv.gz --out changes.jsonl",
            "  deltagate run products.yaml s3://in/items.csv --table ledger --queue \"$URL\""
        })
public final class RunCommand extends Subcommand {
    @Parameters(index = "1..*", arity = "0..*", paramLabel = "FILE", description = Inputs.HELP)
    private List<String> files = List.of();

    @Option(
            names = "--from",
            paramLabel = "COMMAND",
            description = "Read this bash command's output. If it fails, nothing is sent.")
    private @Nullable String command;

    @Option(
            names = "--dry-run",
            description = "Show what would be sent; send and store nothing. Redirect the output to get every message.")
    private boolean dryRun;

    @Option(names = "--baseline", description = "Store without sending: the target already has this export.")
    private boolean baseline;

    @Option(names = "--force", description = "Send even if the run would be held.")
    private boolean force;

    @Option(names = "--migrate", description = "Send what differs under the old settings, then adopt the new ones.")
    private boolean migrate;

    @Option(names = "--expect-rows", paramLabel = "N", description = "Fail unless the export has this many records.")
    private @Nullable Long expectedRows;

    @Option(names = "--set", paramLabel = "FIELD=VALUE", description = "Give each row a field that the file lacks.")
    private Map<String, String> given = new LinkedHashMap<>();

    @Option(names = "--report", paramLabel = "FILE", description = "Write the report to this file, as JSON.")
    private @Nullable Path reportPath;

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private TableOptions table = new TableOptions();

    @Mixin
    private FeedOptions feedOptions = new FeedOptions();

    @Mixin
    private InputOptions input = new InputOptions();

    private final Samples samples = new Samples();

    @Override
    public int run(CommandContext context) {
        Flags.atMostOne("--dry-run, --baseline, --force and --migrate", dryRun, baseline, force, migrate);
        try (OpenFeed opened = feedOptions.open(context, false);
                var source = new RunInput(files, command);
                var reportFile = new ReportFile(reportPath)) {
            Terminal terminal = context.terminal();
            checkFiles(opened, source, terminal);
            Feed feed = opened.feed().with(input.over(opened.feed().input()));
            Run run = Run.ofFiles(feed, mode(), opened.engine().scheduler())
                    .expecting(expectedRows)
                    .giving(given);
            var ending = new RunEnding(opened.engine(), run, source.names(), reportFile, terminal);
            var bar = new ProgressDisplay(terminal);
            var signal = new StopSignal(bar, cause -> {
                bar.close();
                ending.abandoned(cause);
                source.close();
                opened.close();
            });
            try (bar) {
                List<Source> parts = signal.watch(source.open(context, bar));
                Report report = execute(context, opened, run, parts, reportFile, bar, signal);
                ending.finished(report);
                return Exit.of(report);
            } catch (RuntimeException | Error e) {
                DeltagateException failure = Exit.explain(e, terminal);
                ending.failed(failure);
                return Exit.of(failure);
            } finally {
                // A stopped process ends as the signal closes, and must leave its ledger as one file.
                try (signal) {
                    opened.close();
                }
            }
        }
    }

    private Report execute(
            CommandContext context,
            OpenFeed opened,
            Run run,
            List<Source> parts,
            ReportFile reportFile,
            ProgressDisplay bar,
            Progress progress) {
        Terminal terminal = context.terminal();
        Backend backend = opened.backend();
        try (var lock = dryRun ? null : backend.lock(run.feed().name());
                var outputs = output.open(
                        context,
                        backend,
                        run.mode().sends(),
                        standard(terminal, bar, run.feed()),
                        () -> Resources.NO_DEADLINE);
                var spool = new LocalSpool()) {
            reportFile.open();
            boolean fresh = opened.engine().lacksLedger(run.feed());
            Resources resources =
                    backend.metered(Resources.of(outputs.outputs(), spool).showing(progress));
            Report report = run.feed().views().stream().anyMatch(outputs.piped())
                    ? runIntoPipe(opened.engine(), run, parts, resources)
                    : opened.engine().run(run, parts, resources);
            bar.close();
            if (report.status() == Status.APPLIED) {
                opened.rememberFlags();
            }
            summarise(report, terminal, fresh ? backend.location(report.feed()) : null);
            return report;
        }
    }

    /** Nobody knows how much the reader of a pipe had dealt with, so a run that fails leaves all that it wrote owed. */
    private static Report runIntoPipe(Engine engine, Run run, List<Source> parts, Resources resources) {
        try {
            return engine.run(run, parts, resources);
        } catch (DeltagateException e) {
            if (engine.runs().find(run.feed().name(), run.id()).isPresent()) {
                engine.resendRun(run.feed(), run.id(), Resources.NO_DEADLINE);
            }
            throw e;
        }
    }

    private Mode mode() {
        return dryRun
                ? Mode.DRY_RUN
                : baseline ? Mode.BASELINE : force ? Mode.FORCE : migrate ? Mode.MIGRATE : Mode.APPLY;
    }

    private void checkFiles(OpenFeed opened, RunInput source, Terminal terminal) {
        var roles = new FileRoles();
        source.check(roles);
        opened.protect(roles);
        if (dryRun || !output.namesOutput()) {
            roles.writesStandardOutput(terminal);
        }
        output.check(roles, table, opened.feed(), terminal);
        roles.writes("--report", reportPath);
    }

    private Function<View, Sink> standard(Terminal terminal, ProgressDisplay bar, Feed feed) {
        Sink lines = LineSink.standard(terminal);
        Sink sink = (changes, beforeCall) -> {
            if (dryRun && terminal.screen().showsOutput()) {
                // They would push the summary and its samples off the screen.
                return Answer.allAccepted(changes);
            }
            // The changes may be going to the same screen.
            bar.close();
            return lines.publish(changes, beforeCall);
        };
        return view -> dryRun ? samples.watching(sink, view, feed.views().size() == 1 ? "" : view.name() + ": ") : sink;
    }

    private void summarise(Report report, Terminal terminal, @Nullable String newLedger) {
        if (newLedger != null) {
            terminal.say(dryRun ? "there is no ledger yet in " + newLedger : "created a new ledger in " + newLedger);
        }
        Summary.of(report, samples.lines()).forEach(terminal::say);
        if (dryRun && output.namesOutput()) {
            terminal.say("a dry run leaves --out and --queue alone");
        }
        if (dryRun
                && terminal.screen().showsOutput()
                && report.views().values().stream().anyMatch(counts -> counts.sent() > 0)) {
            terminal.say("To see every message, redirect the output, as with | less or > changes.jsonl.");
        }
        if (report.status() == Status.HELD) {
            terminal.say(
                    "If the export is right, run again with --force to send it, or --baseline to adopt it silently.");
        }
    }
}
