package dev.deltagate.functions.common;

import dev.deltagate.core.report.Counts;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Usage;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import java.io.IOException;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import software.amazon.cloudwatchlogs.emf.config.EnvironmentConfigurationProvider;
import software.amazon.cloudwatchlogs.emf.environment.Environments;
import software.amazon.cloudwatchlogs.emf.model.MetricsContext;
import software.amazon.lambda.powertools.metrics.Metrics;
import software.amazon.lambda.powertools.metrics.model.DimensionSet;
import software.amazon.lambda.powertools.metrics.provider.EmfMetricsProvider;

/**
 * Writes CloudWatch metrics to the log, by stack and feed for the dashboard and by stack alone for alarms. Each call
 * has flushed when it returns. Thread-safe.
 */
public record RunMetrics(String stack) {
    public static final String NAMESPACE = "deltagate";

    /** Only an applied run's verdicts count, and a dry run sets off no alarm. */
    public void emit(Report report) {
        var values = new EnumMap<Metric, Number>(Metric.class);
        values.put(Metric.DURATION, report.millis());
        Usage usage = report.usage();
        if (usage != null) {
            values.put(Metric.COST, usage.usd());
        }
        if (report.status() == Status.APPLIED) {
            // Each metric is billed, and rows that are no record say little.
            for (Verdict verdict : EnumSet.range(Verdict.NEW, Verdict.DELETED)) {
                values.put(Metric.valueOf(verdict.name()), report.total(verdict));
            }
            values.put(
                    Metric.WITHHELD_DELETES,
                    report.views().values().stream().mapToLong(Counts::withheld).sum());
        } else if (report.status() == Status.HELD) {
            values.put(Metric.HELD, 1);
        } else if (report.status() == Status.FAILED && !report.mode().equals(Mode.DRY_RUN.toString())) {
            values.put(Metric.FAILED, 1);
        }
        emit(report.feed(), values);
    }

    /** The feed must pass {@code Feed.isName}: each distinct name is billed as metrics of its own. */
    public void emit(String feed, Map<Metric, ? extends Number> values) {
        Metrics metrics = open();
        metrics.addDimension(DimensionSet.of("stack", stack, "feed", feed));
        metrics.addDimension(DimensionSet.of("stack", stack));
        values.forEach((metric, value) -> metrics.addMetric(metric.toString(), value.doubleValue(), metric.unit()));
        metrics.flush();
    }

    /** Loads the library and its JSON writer, and emits nothing. */
    static void load() throws IOException {
        open();
        var unsent = new MetricsContext();
        unsent.putMetric(Metric.NEW.toString(), 0);
        unsent.serialize();
    }

    /** Not the shared instance, in which simultaneous runs would mix their dimensions. */
    private static synchronized Metrics open() {
        // Left to find out for itself, the library probes the EC2 metadata address.
        EnvironmentConfigurationProvider.getConfig().setEnvironmentOverride(Environments.Lambda);
        Metrics metrics = new EmfMetricsProvider().getMetricsInstance();
        metrics.setNamespace(NAMESPACE);
        metrics.clearDefaultDimensions();
        return metrics;
    }
}
