package dev.deltagate.cli.command;

import dev.deltagate.aws.Stack;
import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.cli.options.FeedOptions;
import dev.deltagate.cli.options.Flags;
import dev.deltagate.cli.options.OpenFeed;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import dev.deltagate.uploads.queue.Releases;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "release",
        description = "Apply a held S3 run or, without RUN, accept the feed's new settings.",
        footer = {
            "  deltagate release products $RUN --stack deltagate",
            "  deltagate release products $RUN --stack deltagate --migrate",
            "  deltagate release products.yaml"
        })
public final class ReleaseCommand extends Subcommand {
    @Parameters(index = "1", arity = "0..1", paramLabel = "RUN", description = "A held run's id, from deltagate runs.")
    private @Nullable String run;

    @Option(names = "--baseline", description = "Adopt the run's file without sending it.")
    private boolean baseline;

    @Option(names = "--migrate", description = "Send what differs under the old settings, then adopt the new ones.")
    private boolean migrate;

    @Mixin
    private FeedOptions feedOptions = new FeedOptions();

    @Override
    public int run(CommandContext context) {
        Flags.atMostOne("--baseline and --migrate", baseline, migrate);
        if (run == null && (baseline || migrate)) {
            throw DeltagateException.setup("--" + mode() + " adopts a held run's file; name the run");
        }
        try (OpenFeed opened = feedOptions.open(context)) {
            return run == null ? acceptSettings(opened, context.terminal()) : release(context, opened, run);
        }
    }

    private static int acceptSettings(OpenFeed opened, Terminal terminal) {
        opened.requireLedger();
        String name = opened.feed().name();
        try (var lock = opened.backend().lock(name)) {
            List<String> views = opened.engine().acceptSettings(opened.feed());
            opened.rememberFlags();
            terminal.say(
                    views.isEmpty()
                            ? name + ": the ledger was built with these settings already; to apply a held run, name it"
                            : name + ": accepted the new settings of view " + String.join(", ", views)
                                    + "; the next run sends every record that the target may hold differently, and no deletes under an old key");
        }
        return Exit.DONE;
    }

    private int release(CommandContext context, OpenFeed opened, String id) {
        String name = opened.feed().name();
        Stack stack = opened.backend()
                .stack()
                .orElseThrow(() -> notAnUpload(opened.engine().runs().get(name, id)));
        Releases.Released released = Releases.of(context.aws(), stack).release(name, id, mode());
        context.terminal()
                .say(name + ": released run " + id + " in mode " + released.mode() + "; the stack starts it "
                        + (released.woken() ? "now" : "within a minute") + ", and deltagate runs shows how it ends");
        return Exit.DONE;
    }

    private Mode mode() {
        return baseline ? Mode.BASELINE : migrate ? Mode.MIGRATE : Mode.FORCE;
    }

    /** Only a stack keeps a held file as it was. */
    private DeltagateException notAnUpload(Report report) {
        return DeltagateException.input(
                report.status() == Status.HELD
                        ? "only a stack's uploads can be released, with --stack; otherwise run "
                                + String.join(" ", report.sources()) + " again with "
                                + "--" + mode()
                        : "run " + report.run() + " is " + report.status() + ", not held");
    }
}
