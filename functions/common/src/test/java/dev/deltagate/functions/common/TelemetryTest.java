package dev.deltagate.functions.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.report.Counts;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Usage;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.emulators.LambdaContext;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;

class TelemetryTest {
    private final RunMetrics metrics = new RunMetrics("prod");

    @Test
    void anAppliedRunIsCountedByFeedAndByStack() {
        Map<String, Object> line = only(() -> metrics.emit(report(Status.APPLIED, "apply")));

        assertThat(line)
                .containsAllEntriesOf(Map.of("stack", "prod", "feed", "products", "New", 3.0, "Deleted", 0.0))
                .containsAllEntriesOf(Map.of("WithheldDeletes", 2.0, "Duration", 40.0, "Cost", 0.25))
                .doesNotContainKeys("Held", "Failed");
        assertThat(Json.write(line.get("_aws")))
                .contains("\"Namespace\":\"deltagate\"")
                .containsPattern("\"Dimensions\":\\[\\[\"(stack\",\"feed|feed\",\"stack)\"],\\[\"stack\"]]");
    }

    @Test
    void whatWasNotSentIsNotCountedAndDryRunsRaiseNoAlarm() {
        assertThat(only(() -> metrics.emit(report(Status.HELD, "apply"))))
                .containsEntry("Held", 1.0)
                .doesNotContainKeys("New", "WithheldDeletes");
        assertThat(only(() -> metrics.emit(report(Status.FAILED, "apply")))).containsEntry("Failed", 1.0);
        assertThat(only(() -> metrics.emit(report(Status.FAILED, "dry-run")))).doesNotContainKey("Failed");
        assertThat(only(() -> metrics.emit(report(Status.PREVIEWED, "dry-run"))))
                .doesNotContainKeys("New", "WithheldDeletes");
    }

    @Test
    void simultaneousFeedsKeepTheirOwnValues() {
        var lines = printed(() -> IntStream.range(0, 50)
                .parallel()
                .forEach(n -> metrics.emit("feed" + n, Map.of(Metric.WAITING_FILES, n))));

        assertThat(lines)
                .hasSize(50)
                .allMatch(line -> line.get("feed").equals("feed" + ((Number) line.get("WaitingFiles")).intValue()));
    }

    @Test
    void aReportIsLoggedAsJsonWithItsRequest() {
        var context = new LambdaContext(Duration.ofSeconds(1));
        Report held = report(Status.HELD, "apply");

        Map<String, Object> line = only(() -> Logs.during(context, () -> {
            Logs.report(held);
            return true;
        }));

        assertThat(line)
                .containsEntry("level", "WARN")
                .containsEntry("message", "run held")
                .containsEntry("function_request_id", context.getAwsRequestId())
                .containsEntry("report", Json.readMap(Json.write(held.figures())));
    }

    @Test
    void whatLibrariesQuoteStaysOutOfTheLogAtAnyLevel() {
        Wiring.loadTelemetry();
        Configurator.setAllLevels("", Level.TRACE);
        try {
            Map<String, Object> line = only(() -> {
                LoggerFactory.getLogger("org.apache.hc.client5.http.wire").debug("a secret");
                Logs.failure("reading", new NumberFormatException("a secret"));
            });

            assertThat(line.toString()).contains("NumberFormatException").doesNotContain("a secret");
        } finally {
            Configurator.reconfigure();
        }
    }

    private static Report report(Status status, String mode) {
        var views = Map.of("default", new Counts(Map.of(Verdict.NEW, 3L), 0, 2, 0, Map.of()));
        var usage = new Usage(1, 1, 1, 1, 1, 0.25);
        return new Report(
                "products", "r", status, null, List.of(), 3, 0, views, mode, List.of(), Instant.EPOCH, 40, usage);
    }

    private static Map<String, Object> only(Runnable action) {
        var lines = printed(action);
        assertThat(lines).hasSize(1);
        return lines.get(0);
    }

    private static List<Map<String, Object>> printed(Runnable action) {
        PrintStream usual = System.out;
        var bytes = new ByteArrayOutputStream();
        System.setOut(new PrintStream(bytes, true, UTF_8));
        try {
            action.run();
        } finally {
            System.setOut(usual);
        }
        return bytes.toString(UTF_8).lines().map(Json::readMap).toList();
    }
}
