package dev.deltagate.uploads.worker;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.client.Lazy;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.base.Json;
import dev.deltagate.uploads.queue.Upload;
import dev.deltagate.uploads.queue.UploadObserver;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.services.sfn.SfnClient;
import software.amazon.awssdk.services.sfn.model.DescribeExecutionResponse;
import software.amazon.awssdk.services.sfn.model.ExecutionAlreadyExistsException;
import software.amazon.awssdk.services.sfn.model.ExecutionStatus;

/** Starts the stack's state machine, and asks after its executions. */
public final class Executions {
    private static final int FEED_CHARACTERS = 36;

    private final AwsClients aws;
    private final Stack stack;
    private final UploadObserver observer;
    private final Lazy<SfnClient> client;

    public Executions(AwsClients aws, Stack stack, UploadObserver observer) {
        this.aws = aws;
        this.stack = stack;
        this.observer = observer;
        this.client = new Lazy<>(() -> aws.build(SfnClient.builder(), "SFN"));
    }

    boolean available() {
        return stack.stateMachine().isPresent();
    }

    /** Known before it starts. */
    String arn(Upload upload) {
        return stack.stateMachine().orElseThrow().replace(":stateMachine:", ":execution:") + ":" + name(upload);
    }

    /** The name is the attempt's, so a repeated request starts nothing more. */
    void start(Upload upload) {
        String machine = stack.stateMachine().orElseThrow();
        String name = name(upload);
        String input = Json.write(Map.of("ticket", Ticket.of(upload)));
        String outcome = aws.call("state machine " + machine, () -> {
            try {
                client.get()
                        .startExecution(start ->
                                start.stateMachineArn(machine).name(name).input(input));
                return " goes on in execution ";
            } catch (ExecutionAlreadyExistsException e) {
                return " has already gone on in execution ";
            }
        });
        observer.note("run " + upload.run() + " of feed " + upload.feed() + outcome + name);
    }

    boolean isRunning(String execution) {
        return describe(execution)
                .filter(it -> it.status() == ExecutionStatus.RUNNING)
                .isPresent();
    }

    /** Why it ended without recording a failure, unless that may have been a crash. */
    Optional<Failure> interruption(String execution) {
        return describe(execution).flatMap(ended -> {
            if (ended.status() == ExecutionStatus.ABORTED) {
                return Optional.of(
                        new Failure(Kind.CONFLICT, "its execution was stopped; release the run to finish it"));
            }
            return Optional.of(Failure.caught(String.valueOf(ended.error()), String.valueOf(ended.cause())))
                    .filter(failure -> failure.kind() == Kind.UNAVAILABLE);
        });
    }

    /** Empty if that cannot be known. Running its file again then loses nothing. */
    private Optional<DescribeExecutionResponse> describe(String execution) {
        try {
            return Optional.of(aws.call(
                    "execution " + execution, () -> client.get().describeExecution(it -> it.executionArn(execution))));
        } catch (DeltagateException e) {
            observer.trouble("asking after execution " + execution, e);
            return Optional.empty();
        }
    }

    private static String name(Upload upload) {
        String feed = upload.feed().replace('.', '_');
        return feed.substring(0, Math.min(feed.length(), FEED_CHARACTERS)) + "-" + upload.attempt();
    }
}
