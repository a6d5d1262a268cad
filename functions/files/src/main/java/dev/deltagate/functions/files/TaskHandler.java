package dev.deltagate.functions.files;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.deltagate.functions.common.Wiring;

/** The task function, for users' own workflows. It takes the input as bytes, so that numbers keep their digits. */
public final class TaskHandler extends UploadsFunction implements RequestStreamHandler {
    public TaskHandler() {
        this(Wiring.fromEnvironment());
    }

    public TaskHandler(Wiring wiring) {
        super(wiring);
    }

    @Override
    String handle(byte[] input, long deadline) {
        return uploads.tasks().handle(input, deadline);
    }
}
