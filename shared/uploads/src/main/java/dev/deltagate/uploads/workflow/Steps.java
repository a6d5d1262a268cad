package dev.deltagate.uploads.workflow;

import static dev.deltagate.core.base.DeltagateException.needed;

import dev.deltagate.aws.files.FinalException;
import dev.deltagate.aws.files.RetryableException;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.report.Report;
import dev.deltagate.uploads.queue.FeedLease;
import dev.deltagate.uploads.queue.FeedLeases;
import dev.deltagate.uploads.queue.Upload;
import dev.deltagate.uploads.queue.UploadQueue;
import dev.deltagate.uploads.queue.UploadState;
import dev.deltagate.uploads.worker.AttemptRecorder;
import dev.deltagate.uploads.worker.Failure;
import dev.deltagate.uploads.worker.QueueWorker;
import dev.deltagate.uploads.worker.Stage;
import dev.deltagate.uploads.worker.Ticket;
import dev.deltagate.uploads.worker.UploadRuns;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers the tasks of infra/state-machine/run.asl.json. Any of them may be retried. Thread-safe. */
public record Steps(
        UploadQueue queue,
        FeedLeases leases,
        ObjectRequests requests,
        UploadRuns runs,
        AttemptRecorder recorder,
        QueueWorker worker,
        TaskErrors errors) {
    private static final long LONGEST_WAIT_SECONDS = 60;

    /** Takes and returns JSON. Throws only {@link RetryableException} and {@link FinalException}. */
    public String handle(String json, long deadline) {
        return errors.naming("a step", () -> {
            StepInput input = Json.tryRead(StepInput.class, json)
                    .orElseThrow(() -> DeltagateException.request("the input is not that of a step"));
            String step = needed(input.step(), "step");
            return Json.write(
                    switch (step) {
                        case "begin" -> begin(input.input(), needed(input.execution(), "execution"));
                        case "finish" -> finish(Ticket.checked(input.ticket()), deadline);
                        case "fail" -> fail(Ticket.checked(input.ticket()), needed(input.error(), "error"));
                        default -> work(step, input, deadline);
                    });
        });
    }

    /** Says whether the execution goes on with its run, waits for the lease, or has the report from someone who had it. */
    private Map<String, Object> begin(@Nullable Object input, String execution) {
        if (!(input instanceof Map<?, ?> given)) {
            throw DeltagateException.request("the input must be a JSON object with feed and uri");
        }
        Optional<Ticket> passed =
                Json.tryRead(StepInput.class, Json.write(given)).map(StepInput::ticket);
        Ticket ticket = given.containsKey("ticket") ? Ticket.checked(passed.orElse(null)) : admit(given, execution);
        Upload upload = find(ticket);
        if (!upload.waiting()) {
            return Map.of("next", "done", "result", recorder.answer(upload));
        }
        if (!ticket.attempt().isEmpty()) {
            try (FeedLease lease = join(ticket)) {
                return go(queue.save(upload.runningIn(execution)));
            }
        }
        if (execution.equals(upload.tries().execution())) {
            return go(upload);
        }
        long seconds =
                Math.min(LONGEST_WAIT_SECONDS, 1 + Math.max(0, queue.scheduler().now() - upload.recorded()) / 10_000);
        return claim(ticket, execution)
                .map(Steps::go)
                .orElse(Map.of("next", "wait", "ticket", ticket, "seconds", seconds));
    }

    private Ticket admit(Map<?, ?> input, String execution) {
        var members = new HashMap<String, Object>(Map.of("run", execution));
        input.forEach((name, value) -> {
            if (value != null) {
                members.put(name.toString(), value);
            }
        });
        Upload upload = requests.admit(new TaskRequest(members));
        return new Ticket(upload.feed(), upload.run(), "");
    }

    /** Takes the lease for a requested run that is next and untried. Any other is the file function's to run. */
    private Optional<Upload> claim(Ticket ticket, String execution) {
        Supplier<Optional<Upload>> next = () -> queue.head(ticket.feed())
                .filter(head -> head.run().equals(ticket.run()) && head.state() == UploadState.NEW);
        return next.get().flatMap(head -> leases.take(ticket.feed())).flatMap(taken -> {
            try (FeedLease lease = taken) {
                Optional<Upload> upload = next.get().map(head -> head.begun().runningIn(execution));
                if (upload.isPresent()) {
                    lease.share(upload.get().attempt());
                } else {
                    lease.giveUp();
                    worker.passOn(ticket.feed());
                }
                return upload.map(queue::save);
            }
        });
    }

    private static Map<String, Object> go(Upload upload) {
        return Map.of("next", "go", "ticket", Ticket.of(upload));
    }

    private Map<String, Object> work(String step, StepInput input, long deadline) {
        Ticket ticket = Ticket.checked(input.ticket());
        try (FeedLease lease = join(ticket);
                Stage stage = step.equals("open")
                        ? runs.pin(find(ticket), lease, deadline)
                        : runs.resume(find(ticket), lease, deadline)) {
            return switch (step) {
                case "open" -> stage.open();
                case "split" -> stage.split(needed(input.group(), "group"));
                case "plan" -> stage.plan(needed(input.task(), "task"));
                case "check" -> stage.check();
                case "apply" ->
                    stage.apply(
                            needed(input.task(), "task"),
                            needed(input.progress(), "progress").round());
                default -> throw DeltagateException.request("the input names no step of the state machine");
            };
        }
    }

    private Map<String, Object> finish(Ticket ticket, long deadline) {
        Upload upload = find(ticket);
        if (upload.waiting()) {
            try (FeedLease lease = join(ticket)) {
                Report report;
                try (Stage stage = runs.resume(upload, lease, deadline)) {
                    report = stage.staged().finish();
                }
                lease.check();
                upload = recorder.conclude(upload, report);
            }
        }
        leave(ticket, upload, FeedLease::giveUp);
        return recorder.answer(upload);
    }

    /** Records the failure and lets go of the lease. Returns the error for the execution to fail with. */
    private Map<String, Object> fail(Ticket ticket, Caught error) {
        Failure failure = Failure.caught(String.valueOf(error.Error()), String.valueOf(error.Cause()));
        leases.join(ticket.feed(), ticket.attempt()).ifPresent(joined -> {
            try (FeedLease lease = joined) {
                Optional.of(find(ticket))
                        .filter(Upload::waiting)
                        .ifPresent(upload -> recorder.fail(upload, errors.retrieved(failure)));
            }
        });
        // A file is found wrong before anything is sent. After other failures, parallel steps may still be sending.
        leave(ticket, find(ticket), failure.blamesFile() ? FeedLease::giveUp : FeedLease::revoke);
        RuntimeException named = failure.toException();
        return Map.of("error", named.getClass().getName(), "cause", String.valueOf(named.getMessage()));
    }

    /** Does nothing to a lease that has passed on: the spool may by now be a later attempt's. */
    private void leave(Ticket ticket, Upload upload, Consumer<FeedLease> letGo) {
        leases.join(ticket.feed(), ticket.attempt()).ifPresent(joined -> {
            try (FeedLease lease = joined) {
                recorder.purge(upload);
                letGo.accept(lease);
            }
        });
        worker.passOn(ticket.feed());
    }

    private FeedLease join(Ticket ticket) {
        return leases.join(ticket.feed(), ticket.attempt()).orElseThrow(() -> new FeedLease.Lost(ticket.feed()));
    }

    private Upload find(Ticket ticket) {
        return queue.find(ticket.feed(), ticket.run())
                .orElseThrow(() -> DeltagateException.notFound("feed " + ticket.feed() + " has no such run"));
    }

    /** All that a task's {@code Parameters} may hold. {@code input} is the execution's own. */
    public record StepInput(
            @Nullable String step,
            @Nullable Object input,
            @Nullable String execution,
            @Nullable Ticket ticket,
            @Nullable Integer group,
            @Nullable Integer task,
            @Nullable Applied progress,
            @Nullable Caught error) {}

    public record Applied(int round) {}

    /** What a state's {@code Catch} passes on. */
    public record Caught(@Nullable String Error, @Nullable String Cause) {}
}
