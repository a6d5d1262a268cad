package dev.deltagate.functions.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.deltagate.functions.common.Wiring;

/** The step function, which does each task of the stack's own state machine. */
public final class StepHandler extends UploadsFunction implements RequestStreamHandler {
    public StepHandler() {
        this(Wiring.fromEnvironment());
    }

    public StepHandler(Wiring wiring) {
        super(wiring);
    }

    @Override
    String handle(byte[] input, long deadline) {
        return uploads.steps().handle(new String(input, UTF_8), deadline);
    }
}
