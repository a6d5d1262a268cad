package dev.deltagate.uploads.worker;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Feeds;
import dev.deltagate.aws.s3.S3Objects;
import dev.deltagate.aws.s3.S3Spool;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.Engine;
import dev.deltagate.core.StagedRun;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.source.Source;
import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.formats.Export;
import dev.deltagate.uploads.inbox.Manifest;
import dev.deltagate.uploads.queue.FeedLease;
import dev.deltagate.uploads.queue.Upload;
import java.util.List;

/** Sets the engine to work on an upload: whole in this function, or as one step of the state machine. */
public record UploadRuns(AwsClients aws, Stack stack, Engine engine, S3Feeds feeds, Outputs queues) {
    Report runWhole(Upload upload, FeedLease lease, long deadline) {
        Pins pins = pins(upload);
        try (var spool = new LocalSpool();
                var outputs = outputs(upload, lease)) {
            return engine.run(run(upload, pins), sources(pins), outputs.resources(spool, deadline));
        }
    }

    /** For the first step. Later ones see the same feed file and parts, whatever is uploaded meanwhile. */
    public Stage pin(Upload upload, FeedLease lease, long deadline) {
        Pins pins = pins(upload);
        new S3Objects(aws).put(pinsOf(upload), StoredFormat.SPOOL.write(pins), "application/json");
        return stage(upload, lease, deadline, pins);
    }

    public Stage resume(Upload upload, FeedLease lease, long deadline) {
        S3Uri uri = pinsOf(upload);
        String json = new S3Objects(aws).text(uri).orElseThrow(() -> DeltagateException.setup(uri + " is gone"));
        return stage(upload, lease, deadline, StoredFormat.SPOOL.read(Pins.class, json));
    }

    private Stage stage(Upload upload, FeedLease lease, long deadline, Pins pins) {
        var spool = new S3Spool(aws, spoolOf(upload), new LocalSpool());
        UploadOutputs outputs = outputs(upload, lease);
        StagedRun staged = engine.staged(run(upload, pins), outputs.resources(spool, deadline));
        return new Stage(staged, sources(pins), lease, spool, outputs);
    }

    private Pins pins(Upload upload) {
        return new Pins(settings(upload), aws.scheduler().now(), Manifest.read(aws, stack, upload.object()));
    }

    private static Run run(Upload upload, Pins pins) {
        Run run = upload.asRun(FeedFile.parse(upload.feed(), pins.settings()), pins.started());
        Long listed = pins.listing().rows();
        if (listed != null && upload.rows() != null && !listed.equals(upload.rows())) {
            throw DeltagateException.request("the manifest's rows differ from the task's; give the number once");
        }
        return listed == null ? run : run.expecting(listed);
    }

    /** An upload whose feed has no file yet waits for it, for as long as the upload is not deleted. */
    private String settings(Upload upload) {
        try {
            return feeds.text(upload.feed());
        } catch (DeltagateException e) {
            if (e.kind() != DeltagateException.Kind.NOT_FOUND) {
                throw e;
            }
            S3Uri object = upload.object().uri();
            new S3Objects(aws).describe(object);
            throw DeltagateException.setup("there is no feed " + upload.feed() + "; upload its feed file to "
                    + feeds.uri(upload.feed()) + ", or delete " + object);
        }
    }

    private List<Source> sources(Pins pins) {
        return pins.listing().parts().stream()
                .<Source>map(part -> new Export(part.uri().toString(), part.fileName(), () -> part.open(aws)))
                .toList();
    }

    private UploadOutputs outputs(Upload upload, FeedLease lease) {
        return new UploadOutputs(aws, stack.reports(upload.feed(), upload.run()), queues, lease);
    }

    private S3Uri spoolOf(Upload upload) {
        return stack.spool(upload.feed(), upload.run()).resolve(upload.tries().begun() + "/");
    }

    private S3Uri pinsOf(Upload upload) {
        return spoolOf(upload).resolve("_run.json");
    }

    /** The stored form of what the first step pinned. */
    public record Pins(String settings, long started, Manifest.Listing listing) {}
}
