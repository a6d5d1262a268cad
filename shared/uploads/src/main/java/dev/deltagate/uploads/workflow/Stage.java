package dev.deltagate.uploads.workflow;

import dev.deltagate.aws.s3.S3Spool;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.StagedRun;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.ledger.StoredFormat;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.run.Run;
import dev.deltagate.uploads.Site;
import dev.deltagate.uploads.inbox.Manifest;
import dev.deltagate.uploads.inbox.ObjectVersion;
import dev.deltagate.uploads.queue.FeedLease;
import dev.deltagate.uploads.queue.Upload;
import dev.deltagate.uploads.worker.UploadOutputs;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One step's hold on a staged run: the settings and parts that its first step pinned, its spool and its outputs. */
final class Stage implements AutoCloseable {
    private static final String PINS = "_run.json";

    private final Site site;
    private final FeedLease turn;
    private final List<ObjectVersion> parts;
    private final S3Spool spool;
    private final UploadOutputs outputs;
    private final StagedRun staged;

    private Stage(Site site, Upload upload, FeedLease turn, long deadline, Pins pins) {
        Run run = upload.asRun(FeedFile.parse(upload.feed(), pins.settings()), pins.started());
        this.site = site;
        this.turn = turn;
        this.parts = pins.parts();
        this.spool = new S3Spool(site.aws(), folder(site, upload));
        this.outputs = new UploadOutputs(site, upload, turn);
        this.staged = site.engine().staged(run, outputs.resources(spool, deadline));
    }

    /** For the first step. Later ones see the same feed file and parts, whatever is uploaded meanwhile. */
    static Stage pin(Site site, Upload upload, FeedLease turn, long deadline) {
        var pins = new Pins(
                StoredFormat.VERSION, site.settings(upload), site.now(), Manifest.parts(site, upload.object()));
        site.objects().put(folder(site, upload).resolve(PINS), Json.write(pins), "application/json");
        return new Stage(site, upload, turn, deadline, pins);
    }

    static Stage resume(Site site, Upload upload, FeedLease turn, long deadline) {
        S3Uri uri = folder(site, upload).resolve(PINS);
        Pins pins = Json.read(
                Pins.class, site.objects().text(uri).orElseThrow(() -> DeltagateException.setup(uri + " is gone")));
        StoredFormat.check(pins.version());
        return new Stage(site, upload, turn, deadline, pins);
    }

    Map<String, Object> open() {
        int groups =
                staged.open(parts.stream().map(part -> part.uri().toString()).toList());
        return handOn(Map.of("superseded", groups == 0, "groups", numbers(groups), "tasks", numbers(StagedRun.TASKS)));
    }

    Map<String, Object> split(int group) {
        try {
            staged.split(group, part -> site.source(parts.get(part)));
        } catch (DeltagateException e) {
            if (e.kind() != Kind.BUSY) {
                throw e;
            }
            throw DeltagateException.limit("the input could not be read within one invocation; upload it in smaller"
                    + " parts with a manifest, or release the run to try again");
        }
        return handOn(Map.of());
    }

    Map<String, Object> plan(int task) {
        staged.plan(task);
        return handOn(Map.of());
    }

    Map<String, Object> check() {
        return handOn(Map.of("tasks", staged.check()));
    }

    Map<String, Object> apply(int task, int round) {
        return handOn(Map.of("done", staged.apply(task, round), "round", round + 1));
    }

    /** Duplicates and rejects reach S3 on closing. */
    Report finish() {
        return staged.finish();
    }

    @Override
    public void close() {
        try (spool) {
            outputs.close();
        }
    }

    /** A step that outlives its execution must not refill a spool that has been deleted. */
    private Map<String, Object> handOn(Map<String, Object> result) {
        turn.confirm();
        spool.flush();
        return result;
    }

    private static S3Uri folder(Site site, Upload upload) {
        return site.stack()
                .spool(upload.feed(), upload.run())
                .resolve(upload.tries().begun() + "/");
    }

    private static List<Integer> numbers(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    /** The stored form. */
    public record Pins(int version, String settings, long started, List<ObjectVersion> parts) {}
}
