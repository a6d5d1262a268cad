package dev.deltagate.functions.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.deltagate.core.report.Report;
import dev.deltagate.functions.common.Logs;
import dev.deltagate.functions.common.Metric;
import dev.deltagate.functions.common.Wiring;
import dev.deltagate.uploads.Uploads;
import dev.deltagate.uploads.queue.UploadObserver;
import dev.deltagate.uploads.queue.UploadSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;

/** What the three handlers share: the stack's wiring, the deadline, and the way to the log and the metrics. */
abstract class UploadsFunction implements RequestStreamHandler {
    /** Time for a last batch, the report and a hand-over. */
    private static final long SPARE_MILLIS = 90_000;

    final Uploads uploads;
    private final Wiring wiring;

    UploadsFunction(Wiring wiring) {
        this.wiring = wiring;
        var settings = UploadSettings.fromEnvironment(wiring.variables());
        this.uploads = Uploads.of(wiring.aws(), wiring.stack(), wiring.engine(), new Telemetry(wiring), settings);
    }

    /** Returns JSON, or nothing. */
    abstract String handle(byte[] input, long deadline);

    @Override
    public void handleRequest(InputStream in, OutputStream out, Context context) throws IOException {
        long deadline = wiring.deadline(context, Math.min(SPARE_MILLIS, context.getRemainingTimeInMillis() / 4));
        byte[] input = in.readAllBytes();
        out.write(Logs.during(context, () -> handle(input, deadline)).getBytes(UTF_8));
    }

    private record Telemetry(Wiring wiring) implements UploadObserver {
        @Override
        public void reported(Report report) {
            wiring.announce(report);
        }

        @Override
        public void waiting(String feed, int files) {
            wiring.metrics().emit(feed, Map.of(Metric.WAITING_FILES, files));
        }

        @Override
        public void stalled(String feed, Throwable failure) {
            Logs.failure("running the files of feed " + feed, failure);
            wiring.metrics().emit(feed, Map.of(Metric.FAILED, 1));
        }

        @Override
        public void note(String message) {
            Logs.info(message);
        }

        @Override
        public void trouble(String doing, Throwable failure) {
            Logs.failure(doing, failure);
        }
    }
}
