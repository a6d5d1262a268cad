package dev.deltagate.uploads.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Objects;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.Engine;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.bytes.Digests;
import dev.deltagate.core.feed.Feeds;
import dev.deltagate.core.feed.Input;
import dev.deltagate.core.report.PageResult;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.formats.Export;
import dev.deltagate.uploads.queue.UploadObserver;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs the pages and commits the tokens that workflows send, and keeps each answer inside the limit on state data. */
public record PageTasks(
        AwsClients aws, Stack stack, Engine engine, Feeds feeds, Outputs queues, UploadObserver observer) {
    /** 256 KiB, less room for what {@code lambda:invoke} wraps around a result. */
    private static final int STATE_BYTES = 250 << 10;

    private static final int NAME_CHARACTERS = 80;

    String commit(TaskRequest request, long deadline) {
        return Json.write(engine.commit(feeds.get(request.feed()), request.tokens(), deadline));
    }

    String run(TaskRequest request, long deadline) {
        Mode mode = request.mode(Mode.APPLY, Mode.DRY_RUN, Mode.CHECK);
        byte[] records = request.records();
        Run fresh = Run.ofPage(feeds.get(request.feed()), mode, aws.scheduler());
        String id = request.text("run").map(name -> runId(name, records)).orElse(fresh.id());
        PageResult page;
        try (var spool = new LocalSpool()) {
            var resources = Resources.of(queues, spool)
                    .until(deadline)
                    .metered(aws.meter().fromNow());
            page = engine.page(
                    new Run(fresh.feed(), id, mode, true, "", fresh.started()),
                    Export.ofPage("records", records, Input.Format.JSON, false),
                    resources);
        }
        observer.reported(page.report());
        if (page.report().status() == Status.HELD) {
            throw DeltagateException.conflict(
                    "the page is held: " + page.report().reason());
        }
        String json = Json.write(page.toMap());
        return fits(json) ? json : stored(page.report(), json);
    }

    /**
     * A keyless view's message ids come from the run id and the row's number. Every batch of a Map state has the same
     * name, so without the records' digest a FIFO queue would created all batches but one.
     */
    private static String runId(String name, byte[] records) {
        String plain = name.replaceAll("[^A-Za-z0-9_-]", "_");
        String digest = Digests.sha256(name + Digests.sha256(records));
        return plain.substring(0, Math.min(plain.length(), NAME_CHARACTERS)) + "-" + digest.substring(0, 16);
    }

    /** Puts the whole answer in S3, and returns its place with as much of the report as fits. */
    private String stored(Report report, String json) {
        // A retry keeps its run id and may find other verdicts, so each answer has a name of its own.
        String name = "result-" + Digests.sha256(json).substring(0, 12) + ".json";
        S3Uri uri = stack.reports(report.feed(), report.run()).resolve(name);
        new S3Objects(aws).put(uri, json, "application/json");
        Map<String, @Nullable Object> brief = report.toMap();
        if (!fits(Json.write(brief))) {
            brief.keySet().removeAll(Set.of("views", "warnings"));
        }
        return Json.write(Map.of("report", brief, "resultUri", uri.toString()));
    }

    private static boolean fits(String json) {
        return json.getBytes(UTF_8).length <= STATE_BYTES;
    }
}
