package dev.deltagate.uploads.worker;

import dev.deltagate.aws.s3.S3Spool;
import dev.deltagate.core.StagedRun;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.source.Source;
import dev.deltagate.uploads.queue.FeedLease;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One step of a staged run, with its spool and its outputs. Each method returns what the state machine needs next. */
public record Stage(StagedRun staged, List<Source> parts, FeedLease lease, S3Spool spool, UploadOutputs outputs)
        implements AutoCloseable {
    public Map<String, Object> open() {
        int groups = staged.open(parts.stream().map(Source::uri).toList());
        return handOn(Map.of("superseded", groups == 0, "groups", numbers(groups), "tasks", numbers(StagedRun.TASKS)));
    }

    public Map<String, Object> split(int group) {
        try {
            staged.split(group, parts::get);
        } catch (DeltagateException e) {
            if (e.kind() != DeltagateException.Kind.BUSY) {
                throw e;
            }
            throw DeltagateException.limit("the input could not be read within one invocation; upload it in smaller"
                    + " parts with a manifest, or release the run to try again");
        }
        return handOn(Map.of());
    }

    public Map<String, Object> plan(int task) {
        staged.plan(task);
        return handOn(Map.of());
    }

    public Map<String, Object> check() {
        return handOn(Map.of("tasks", staged.check()));
    }

    public Map<String, Object> apply(int task, int round) {
        return handOn(Map.of("done", staged.apply(task, round), "round", round + 1));
    }

    /** Duplicates and rejects reach S3 here. */
    @Override
    public void close() {
        try (spool) {
            outputs.close();
        }
    }

    /** A step that outlives its execution must not refill a spool that has been deleted. */
    private Map<String, Object> handOn(Map<String, Object> result) {
        lease.confirm();
        spool.flush();
        return result;
    }

    private static List<Integer> numbers(int count) {
        return IntStream.range(0, count).boxed().toList();
    }
}
