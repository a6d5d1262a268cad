package dev.deltagate.functions.files;

import com.amazonaws.services.lambda.runtime.Context;
import dev.deltagate.core.feed.Input;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.source.Source;
import dev.deltagate.formats.Export;
import dev.deltagate.functions.common.Logs;
import dev.deltagate.functions.common.Wiring;
import dev.deltagate.uploads.Site;
import dev.deltagate.uploads.inbox.UploadReader;
import dev.deltagate.uploads.queue.UploadObserver;
import dev.deltagate.uploads.queue.UploadSettings;
import java.io.InputStream;
import java.util.function.Supplier;

/** Fits a function's wiring, readers, logs and metrics to the handling of files. */
final class Sites {
    /** Time for a last batch, the report and a hand-over. */
    private static final long SPARE_MILLIS = 90_000;

    private Sites() {}

    static Site of(Wiring wiring) {
        return new Site(
                wiring.aws(),
                wiring.stack(),
                wiring.engine(),
                wiring.ledger().documents(),
                wiring.feeds(),
                wiring.outputs(),
                new Formats(),
                new Telemetry(wiring),
                UploadSettings.fromEnvironment(wiring.variables()));
    }

    static long deadline(Wiring wiring, Context context) {
        return wiring.deadline(context, Math.min(SPARE_MILLIS, context.getRemainingTimeInMillis() / 4));
    }

    private record Formats() implements UploadReader {
        @Override
        public Source file(String uri, String fileName, Supplier<InputStream> opener) {
            return new Export(uri, fileName, opener::get);
        }

        @Override
        public Source page(String uri, byte[] json) {
            return Export.ofPage(uri, json, Input.Format.JSON, false);
        }
    }

    private record Telemetry(Wiring wiring) implements UploadObserver {
        @Override
        public void reported(Report report) {
            wiring.announce(report);
        }

        @Override
        public void waiting(String feed, int files) {
            wiring.metrics().waiting(feed, files);
        }

        @Override
        public void stalled(String feed, Throwable failure) {
            Logs.failure("running the files of feed " + feed, failure);
            wiring.metrics().failed(feed);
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
