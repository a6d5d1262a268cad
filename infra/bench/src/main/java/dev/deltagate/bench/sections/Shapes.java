package dev.deltagate.bench.sections;

import static dev.deltagate.bench.rig.Results.show;
import static dev.deltagate.core.report.Verdict.CHANGED;
import static dev.deltagate.core.report.Verdict.DELETED;
import static dev.deltagate.core.report.Verdict.NEW;
import static dev.deltagate.core.report.Verdict.UNCHANGED;
import static java.util.Collections.nCopies;

import dev.deltagate.bench.data.Day;
import dev.deltagate.bench.data.Delta;
import dev.deltagate.bench.data.Layout;
import dev.deltagate.bench.data.Products;
import dev.deltagate.bench.rig.Bench;
import dev.deltagate.bench.rig.Cli;
import dev.deltagate.bench.rig.Results;
import dev.deltagate.bench.rig.Timed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Inputs and settings other than the one that was tuned to, in time per byte. */
final class Shapes {
    static final String SCOPED = "{key: [warehouse, sku], snapshot: true, scope: [warehouse]}";

    private static final double MOST = 3;
    private static final String ACTIVE = Cli.SNAPSHOT + "where: record.status == 'active'";
    private static final String LINES = Cli.SNAPSHOT + "group: {into: lines, fields: [stock, warehouse]}";

    private static final String VIEWS = Cli.SNAPSHOT + """
            views:
              stock: {fields: [stock, warehouse]}
              prices: {fields: [price, currency]}
              catalogue: {ignore: [description]}
            """;
    private static final String SCREENED = Cli.SNAPSHOT + """
            preconditions: ['record.status != "draft"', 'size(record.ean) == 13']
            normalize: {name: [trim, lowercase], brand: [trim], price: [number], weight_kg: [round(2)]}
            """;

    private Shapes() {}

    static void run(Bench bench) throws Exception {
        Results results = bench.results();
        results.heading("Other shapes");
        results.table(
                "Shape", "Rows", "MB", "Day 2, median of 3, s", "Peak RSS, MiB", "Time per byte over plain CSV's");
        double plain = 0;
        for (Shape shape : shapes()) {
            Products products = bench.products(shape.rows());
            List<Path> files = bench.twoDays(products, shape.layout());
            var cli = new Cli(bench, shape.feed(), "-Xmx512m");
            cli.load(files.get(0));
            Timed took = cli.next(files.get(1), shape.truth().apply(products.day(2)), 3);
            double megabytes = Files.size(files.get(1)) / 1e6;
            plain = plain == 0 ? took.seconds() / megabytes : plain;
            double ratio = took.seconds() / megabytes / plain;
            results.row(
                    shape.name(),
                    products.rows(),
                    megabytes,
                    took.seconds(),
                    took.peakMib(),
                    show(ratio) + "x" + (ratio > MOST ? " **over 3x**" : ""));
        }
    }

    /** Each has about 150 MB, so that start-up weighs the same in all. */
    private static List<Shape> shapes() {
        var threeViews = Map.of(NEW, nCopies(3, NEW), CHANGED, nCopies(2, CHANGED), DELETED, nCopies(3, DELETED));
        var allChanged = Map.of(
                NEW, List.of(NEW), CHANGED, List.of(CHANGED), UNCHANGED, List.of(CHANGED), DELETED, List.of(DELETED));
        var allNew = Map.of(NEW, List.of(NEW), CHANGED, List.of(NEW), UNCHANGED, List.of(NEW));
        return List.of(
                new Shape("Plain CSV", Layout.PLAIN, 1_000_000, Cli.SNAPSHOT, Day::truth),
                new Shape("200 columns", Layout.WIDE, 120_000, Cli.SNAPSHOT, Day::truth),
                new Shape("Nested JSON", Layout.NESTED, 450_000, Cli.SNAPSHOT, Day::truth),
                new Shape("Three views", Layout.PLAIN, 1_000_000, VIEWS, day -> day.truth(threeViews)),
                new Shape("100% changed", Layout.STAMPED, 1_000_000, Cli.SNAPSHOT, day -> day.truth(allChanged)),
                new Shape("Half duplicates, keyed", Layout.DOUBLED, 500_000, Cli.SNAPSHOT, Day::truth),
                new Shape(
                        "Half duplicates, keyless",
                        Layout.DOUBLED,
                        500_000,
                        "dedupe: {window: run}",
                        day -> day.truth(allNew)),
                new Shape("Preconditions and normalisers", Layout.PLAIN, 1_000_000, SCREENED, Day::truth),
                new Shape("track-fields", Layout.PLAIN, 1_000_000, Cli.SNAPSHOT + "track-fields: true", Day::truth),
                new Shape(
                        "where",
                        Layout.PLAIN,
                        1_000_000,
                        ACTIVE,
                        day -> day.only("active").truth()),
                new Shape("select", Layout.PLAIN, 1_000_000, Cli.SNAPSHOT + "select: [name, stock]", Day::truth),
                new Shape("omit", Layout.PLAIN, 1_000_000, Cli.SNAPSHOT + "omit: [description]", Day::truth),
                new Shape("group, two lines far apart", Layout.DOUBLED, 500_000, LINES, Day::truth),
                new Shape("scope, 100 warehouses", Layout.PLAIN, 1_000_000, SCOPED, Day::truth));
    }

    private record Shape(String name, Layout layout, int rows, String feed, Function<Day, Delta> truth) {}
}
