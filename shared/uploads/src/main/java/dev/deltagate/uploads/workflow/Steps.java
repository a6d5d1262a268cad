package dev.deltagate.uploads.workflow;

import dev.deltagate.aws.files.FinalException;
import dev.deltagate.aws.files.RetryableException;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.report.Report;
import dev.deltagate.uploads.Site;
import dev.deltagate.uploads.queue.FeedLease;
import dev.deltagate.uploads.queue.Upload;
import dev.deltagate.uploads.queue.UploadAdmission;
import dev.deltagate.uploads.queue.UploadQueue;
import dev.deltagate.uploads.worker.AttemptRecorder;
import dev.deltagate.uploads.worker.Failure;
import dev.deltagate.uploads.worker.QueueWorker;
import dev.deltagate.uploads.worker.Ticket;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers the tasks of infra/state-machine/run.asl.json. Any of them may be retried. Thread-safe. */
public final class Steps {
    private static final long LONGEST_WAIT_SECONDS = 60;

    private final Site site;
    private final UploadQueue line;
    private final AttemptRecorder endings;
    private final QueueWorker drain;

    public Steps(Site site) {
        this.site = site;
        this.line = site.line();
        this.endings = new AttemptRecorder(site);
        this.drain = new QueueWorker(site);
    }

    /** Takes and returns JSON. Throws only {@link RetryableException} and {@link FinalException}. */
    public String handle(String json, long deadline) {
        return Failure.named(site, "a step", () -> {
            Map<String, Object> input = Json.readMap(json);
            String step = String.valueOf(input.get("step"));
            return Json.write(
                    switch (step) {
                        case "begin" -> begin(input.get("input"), String.valueOf(input.get("execution")));
                        case "finish" -> finish(Ticket.read(input.get("ticket")), deadline);
                        case "fail" -> fail(Ticket.read(input.get("ticket")), input.get("error"));
                        default -> work(step, input, deadline);
                    });
        });
    }

    /** Says whether the execution goes on with its run, waits for the turn, or has the report from someone who had it. */
    private Map<String, Object> begin(@Nullable Object input, String execution) {
        if (!(input instanceof Map<?, ?> given)) {
            throw DeltagateException.request("the input must be a JSON object with feed and uri");
        }
        Ticket ticket = given.containsKey("ticket") ? Ticket.read(given.get("ticket")) : admit(given, execution);
        Upload upload = find(ticket);
        if (!upload.waiting()) {
            return Map.of("next", "done", "result", endings.answer(upload));
        }
        if (!ticket.attempt().isEmpty()) {
            try (FeedLease turn = join(ticket)) {
                return go(line.save(upload.runningIn(execution)));
            }
        }
        if (execution.equals(upload.tries().execution())) {
            return go(upload);
        }
        long seconds = Math.min(LONGEST_WAIT_SECONDS, 1 + Math.max(0, site.now() - upload.recorded()) / 10_000);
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
        Upload upload = new UploadAdmission(site).requested(new TaskRequest(members));
        return new Ticket(upload.feed(), upload.run(), "");
    }

    /** Takes the turn for a requested run that is next and untried. Any other is the file function's to run. */
    private Optional<Upload> claim(Ticket ticket, String execution) {
        Supplier<Optional<Upload>> next = () -> line.head(ticket.feed())
                .filter(head -> head.run().equals(ticket.run()) && head.tries().begun() == 0);
        return next.get().flatMap(head -> FeedLease.take(site, ticket.feed())).flatMap(taken -> {
            try (FeedLease turn = taken) {
                Optional<Upload> upload = next.get().map(head -> head.begun().runningIn(execution));
                if (upload.isPresent()) {
                    turn.share(upload.get().attempt());
                } else {
                    turn.giveUp();
                    drain.passOn(ticket.feed());
                }
                return upload.map(line::save);
            }
        });
    }

    private static Map<String, Object> go(Upload upload) {
        return Map.of("next", "go", "ticket", Ticket.of(upload));
    }

    private Map<String, Object> work(String step, Map<String, Object> input, long deadline) {
        Ticket ticket = Ticket.read(input.get("ticket"));
        try (FeedLease turn = join(ticket);
                Stage stage = step.equals("open")
                        ? Stage.pin(site, find(ticket), turn, deadline)
                        : Stage.resume(site, find(ticket), turn, deadline)) {
            return switch (step) {
                case "open" -> stage.open();
                case "split" -> stage.split(number(input, "group"));
                case "plan" -> stage.plan(number(input, "task"));
                case "check" -> stage.check();
                case "apply" -> stage.apply(number(input, "task"), number(input.get("progress"), "round"));
                default -> throw DeltagateException.request("the input names no step of the state machine");
            };
        }
    }

    private Map<String, Object> finish(Ticket ticket, long deadline) {
        Upload upload = find(ticket);
        if (upload.waiting()) {
            try (FeedLease turn = join(ticket)) {
                Report report;
                try (Stage stage = Stage.resume(site, upload, turn, deadline)) {
                    report = stage.finish();
                }
                turn.check();
                upload = endings.conclude(upload, report);
            }
        }
        leave(ticket, upload, FeedLease::giveUp);
        return endings.answer(upload);
    }

    /** Records the failure and lets go of the turn. Returns the error for the execution to fail with. */
    private Map<String, Object> fail(Ticket ticket, @Nullable Object error) {
        Map<?, ?> caught = error instanceof Map<?, ?> members ? members : Map.of();
        Failure failure = Failure.caught(String.valueOf(caught.get("Error")), String.valueOf(caught.get("Cause")));
        FeedLease.join(site, ticket.feed(), ticket.attempt()).ifPresent(joined -> {
            try (FeedLease turn = joined) {
                Optional.of(find(ticket))
                        .filter(Upload::waiting)
                        .ifPresent(upload -> endings.fail(upload, failure.retrieved(site)));
            }
        });
        // A file is found wrong before anything is sent. After other failures, parallel steps may still be sending.
        leave(ticket, find(ticket), failure.blamesFile() ? FeedLease::giveUp : FeedLease::revoke);
        RuntimeException named = failure.toException();
        return Map.of("error", named.getClass().getName(), "cause", String.valueOf(named.getMessage()));
    }

    /** Does nothing to a turn that has passed on: the spool may by now be a later attempt's. */
    private void leave(Ticket ticket, Upload upload, Consumer<FeedLease> letGo) {
        FeedLease.join(site, ticket.feed(), ticket.attempt()).ifPresent(joined -> {
            try (FeedLease turn = joined) {
                endings.purge(upload);
                letGo.accept(turn);
            }
        });
        drain.passOn(ticket.feed());
    }

    private FeedLease join(Ticket ticket) {
        return FeedLease.join(site, ticket.feed(), ticket.attempt())
                .orElseThrow(() -> new FeedLease.Lost(ticket.feed()));
    }

    private Upload find(Ticket ticket) {
        return line.find(ticket.feed(), ticket.run())
                .orElseThrow(
                        () -> new DeltagateException(Kind.NOT_FOUND, "feed " + ticket.feed() + " has no such run"));
    }

    private static int number(@Nullable Object json, String name) {
        if (json instanceof Map<?, ?> members && members.get(name) instanceof Integer number) {
            return number;
        }
        throw DeltagateException.request("the step's input lacks " + name);
    }
}
