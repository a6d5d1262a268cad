package dev.deltagate.cli.text;

import static dev.deltagate.cli.text.TextTable.number;

import dev.deltagate.core.report.Counts;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Usage;
import dev.deltagate.core.report.Verdict;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reports, as people read them. */
public final class Summary {
    private static final int COLUMNS_SHOWN = 10;
    private static final List<Verdict> ORDER = List.of(
            Verdict.NEW, Verdict.CHANGED, Verdict.DELETED, Verdict.UNCHANGED, Verdict.DUPLICATE, Verdict.REJECTED);

    private Summary() {}

    public static List<String> of(Report report, List<String> samples) {
        var lines = new ArrayList<String>();
        lines.add(report.feed() + ": " + outcome(report) + "; read " + count(report.read(), "record")
                + (report.skipped() == 0 ? "" : " and skipped " + count(report.skipped(), "line")) + " in "
                + report.millis() / 1000 + "." + report.millis() % 1000 / 100 + " s (run " + report.run() + ")");
        if (!report.views().isEmpty()) {
            // Only some feeds have the last two.
            List<Verdict> shown = Stream.concat(
                            ORDER.stream(),
                            Stream.of(Verdict.FILTERED, Verdict.GROUPED).filter(verdict -> report.total(verdict) > 0))
                    .toList();
            var table = new TextTable(headings(shown, "view"));
            report.views().forEach((view, counts) -> {
                var cells = new ArrayList<Object>(List.of(view));
                shown.forEach(verdict -> cells.add(counts.of(verdict)));
                table.add(cells);
            });
            lines.addAll(table.lines("  "));
        }
        report.views()
                .forEach(
                        (view, counts) -> notes(report.views().size() == 1 ? "  " : "  " + view + ": ", counts, lines));
        lines.addAll(samples);
        Usage usage = report.usage();
        if (usage != null) {
            lines.add(String.format(
                    Locale.ROOT,
                    "  AWS: %,.1f read units, %,.0f write units, %,d SQS requests, about $%.4f",
                    usage.readUnits(),
                    usage.writeUnits(),
                    usage.sqsRequests(),
                    usage.usd()));
        }
        report.warnings().forEach(warning -> lines.add("warning: " + warning));
        if (report.reason() != null) {
            String label = report.status() == Status.PREVIEWED
                    ? "warning: a real run would be held"
                    : report.status().toString();
            lines.add(label + ": " + report.reason());
        }
        return lines;
    }

    /** A line per run, with its views summed. */
    public static List<String> list(List<Report> reports) {
        List<String> headings = headings(ORDER, "run", "started", "status");
        headings.add("reason");
        var table = new TextTable(headings);
        for (Report report : reports) {
            String status = report.status() + (report.mode().equals("apply") ? "" : " (" + report.mode() + ")");
            var cells = new ArrayList<Object>(
                    List.of(report.run(), report.started().truncatedTo(ChronoUnit.SECONDS), status));
            ORDER.forEach(verdict -> cells.add(report.total(verdict)));
            cells.add(report.reason() == null ? "" : report.reason());
            table.add(cells);
        }
        return table.lines("");
    }

    public static String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    private static String outcome(Report report) {
        return switch (report.status()) {
            case APPLIED -> report.mode().equals("baseline") ? "baseline stored, nothing sent" : "applied";
            case PREVIEWED -> "dry run, nothing sent or stored";
            case HELD -> "held, nothing sent or stored";
            case SUPERSEDED, FAILED -> report.status().toString();
        };
    }

    private static void notes(String prefix, Counts counts, List<String> lines) {
        if (!counts.changedFields().isEmpty()) {
            int more = counts.changedFields().size() - COLUMNS_SHOWN;
            lines.add(counts.changedFields().entrySet().stream()
                    .limit(COLUMNS_SHOWN)
                    .map(field -> field.getKey() + " " + number(field.getValue()))
                    .collect(Collectors.joining(
                            ", ", prefix + "changes by column: ", more > 0 ? " and " + more + " more" : "")));
        }
    }

    private static List<String> headings(List<Verdict> verdicts, String... first) {
        var headings = new ArrayList<>(List.of(first));
        verdicts.forEach(verdict -> headings.add(verdict.toString()));
        return headings;
    }
}
