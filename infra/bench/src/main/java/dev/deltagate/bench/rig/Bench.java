package dev.deltagate.bench.rig;

import dev.deltagate.bench.data.Day;
import dev.deltagate.bench.data.Layout;
import dev.deltagate.bench.data.Products;
import dev.deltagate.bench.rivals.Baseline;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.formats.Export;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** What the sections share: sizes, the work folder, the results, and the emulators with whatever is loaded in them. */
public final class Bench implements AutoCloseable {
    public static final Path ROOT =
            Path.of(System.getProperty("deltagate.root", "")).toAbsolutePath();
    public static final Path JAR = ROOT.resolve("infra/bench/target/deltagate-bench.jar");
    public static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    private static final int FEWEST_ROWS = 1_000;

    private final Results results = new Results();
    private final double scale;
    private final long seed;
    private final Path work;
    private final @Nullable Path released;
    private @Nullable Cloud cloud;
    private @Nullable Nightly million;

    public Bench(double scale, long seed, Path work, @Nullable Path released) {
        this.released = released == null ? null : released.toAbsolutePath().resolve("deltagate");
        this.scale = scale;
        this.seed = seed;
        this.work = work.toAbsolutePath();
    }

    public Results results() {
        return results;
    }

    /** An earlier release's launcher, if there is one to compare with. */
    public @Nullable Path released() {
        return released;
    }

    public Path work() {
        return work;
    }

    /** A catalogue that has so many rows at full scale. */
    public Products products(int rows) {
        return new Products((int) Math.max(Math.min(rows, FEWEST_ROWS), Math.round(rows * scale)), seed);
    }

    public Path inputs() {
        return work.resolve("inputs");
    }

    public Path csv(Day day) {
        return Layout.PLAIN.file(day, inputs());
    }

    /** The files of days 1 and 2. */
    public List<Path> twoDays(Products products, Layout layout) {
        return Stream.of(1, 2)
                .parallel()
                .map(day -> layout.file(products.day(day), inputs()))
                .toList();
    }

    /** An empty folder, in place of the last one of that name. */
    public Path scratch(String name) throws IOException {
        Path folder = work.resolve("scratch").resolve(name);
        FileUtils.deleteDirectory(folder.toFile());
        return Files.createDirectories(folder);
    }

    /** Stops the emulators in use, so that nobody pays for another's tables, and starts new ones. */
    public Cloud newCloud() throws Exception {
        stopCloud();
        cloud = new Cloud();
        return cloud;
    }

    /** A snapshot feed whose first day has run, in a table of its own. */
    public Nightly loaded(Cloud where, Products products) throws Exception {
        where.startAfresh();
        var feed = new Nightly(where, products, inputs(), Nightly.SNAPSHOT, new SystemScheduler());
        feed.runNextDay();
        return feed;
    }

    /** What days 1 and 2 cost a baseline, in a table of its own. */
    public List<Cost> baseline(Cloud where, Function<Cloud, Baseline> kind, Products products, int threads)
            throws Exception {
        where.startAfresh();
        Baseline baseline = kind.apply(where);
        var costs = new ArrayList<Cost>();
        for (Day day : List.of(products.day(1), products.day(2))) {
            var export = Export.of(csv(day));
            costs.add(where.meter(day.upserts(), () -> baseline.run(export, threads)));
        }
        return costs;
    }

    /** The feed of a million rows. It takes minutes to load, so it is kept until the emulators stop. */
    public Nightly million() throws Exception {
        if (million == null) {
            million = loaded(newCloud(), products(1_000_000));
        }
        return million;
    }

    public void stopCloud() throws Exception {
        if (cloud != null) {
            cloud.close();
        }
        cloud = null;
        million = null;
    }

    @Override
    public void close() throws Exception {
        stopCloud();
        FileUtils.deleteDirectory(work.resolve("scratch").toFile());
    }
}
