package dev.deltagate.uploads.queue;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.client.Lazy;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.lambda.LambdaClient;
import software.amazon.awssdk.services.lambda.model.InvocationType;

/** Has the file function look at a feed's queue now, where the next sweep would do so within a minute. */
public final class Waker {

    private final AwsClients aws;
    private final Stack stack;
    private final Lazy<LambdaClient> lambda;

    public Waker(AwsClients aws, Stack stack) {
        this.aws = aws;
        this.stack = stack;
        this.lambda = new Lazy<>(() -> aws.build(LambdaClient.builder(), "LAMBDA"));
    }

    /** Returns why the function could not be woken, if it could not. */
    public Optional<String> wake(String feed) {
        String function = stack.fileFunction().orElse(null);
        if (function == null) {
            return Optional.of("the stack names no file function");
        }
        try {
            aws.call(
                    "function " + function,
                    () -> lambda.get()
                            .invoke(call -> call.functionName(function)
                                    .invocationType(InvocationType.EVENT)
                                    .payload(SdkBytes.fromUtf8String(Json.write(Map.of("wake", feed))))));
            return Optional.empty();
        } catch (DeltagateException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
