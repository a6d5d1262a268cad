package dev.deltagate.bench;

import dev.deltagate.bench.rig.Bench;
import dev.deltagate.bench.rig.Results;
import dev.deltagate.bench.rig.Times;
import dev.deltagate.bench.sections.Section;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark command. {@code infra/bench/run} starts it. */
@Command(
        name = "infra/bench/run",
        description = "Runs deltagate beside its alternatives, and prints Markdown. Fails if any delta is wrong.")
public final class Main implements Callable<Integer> {
    @Parameters(paramLabel = "SECTION", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    private List<Section> chosen = new ArrayList<>();

    @Option(names = "--scale", paramLabel = "F", description = "Multiplies the numbers of rows. Default: 1.")
    private double scale = 1;

    @Option(names = "--seed", paramLabel = "N", description = "Picks other exports. Default: 42.")
    private long seed = 42;

    @Option(names = "--work", paramLabel = "DIR", description = "Keeps the inputs. Default: infra/bench/target/work.")
    private Path work = Bench.JAR.resolveSibling("work");

    @Option(
            names = "--released",
            paramLabel = "DIR",
            description = "A built checkout of an earlier release, for delivery to compare with.")
    private @Nullable Path released;

    @Option(names = "--help", usageHelp = true, description = "Show this text.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws Exception {
        var failed = new ArrayList<Section>();
        try (var bench = new Bench(scale, seed, work, released)) {
            Results results = bench.results();
            results.say(
                    "Scale ",
                    scale,
                    ", seed ",
                    seed,
                    ", ",
                    Runtime.getRuntime().availableProcessors(),
                    " cores, Java ",
                    Runtime.version(),
                    ". Times on AWS are from emulators on the same cores, with 5 ms added to each request.");
            for (Section section : chosen.isEmpty() ? EnumSet.allOf(Section.class) : EnumSet.copyOf(chosen)) {
                try {
                    double seconds = Times.of(() -> section.run(bench));
                    results.endSection();
                    System.err.println("\n(" + section + " took " + Math.round(seconds) + " s)");
                } catch (Exception e) {
                    // The other sections' figures are still worth the wait.
                    failed.add(section);
                    results.say("**Failed:** ", e);
                    bench.stopCloud();
                }
            }
            results.summarise();
            if (!failed.isEmpty()) {
                results.say("**These sections failed:** ", failed);
            }
        }
        return failed.isEmpty() ? 0 : 1;
    }
}
