package dev.deltagate.uploads.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.report.PageResult;
import dev.deltagate.core.report.Report;
import dev.deltagate.uploads.Site;
import dev.deltagate.uploads.queue.Digests;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps what a task returns inside Step Functions' limit on state data. */
final class TaskResults {
    /** 256 KiB, less room for what {@code lambda:invoke} wraps around a result. */
    private static final int STATE_BYTES = 250 << 10;

    private TaskResults() {}

    /** A page's answer itself, or its report and where in S3 the whole answer is. */
    static String of(Site site, PageResult page) {
        String json = Json.write(page.toMap());
        if (fits(json)) {
            return json;
        }
        Report report = page.report();
        // A retry keeps its run id and may find other verdicts, so each answer has a name of its own.
        S3Uri uri = site.stack()
                .reports(report.feed(), report.run())
                .resolve("result-" + Digests.hex(json).substring(0, 12) + ".json");
        site.objects().put(uri, json, "application/json");
        return Json.write(Map.of("report", brief(report), "resultUri", uri.toString()));
    }

    /** The report, without its views and warnings if they make it too large. */
    private static Map<String, @Nullable Object> brief(Report report) {
        Map<String, @Nullable Object> json = report.toMap();
        if (!fits(Json.write(json))) {
            json.keySet().removeAll(Set.of("views", "warnings"));
        }
        return json;
    }

    private static boolean fits(String json) {
        return json.getBytes(UTF_8).length <= STATE_BYTES;
    }
}
