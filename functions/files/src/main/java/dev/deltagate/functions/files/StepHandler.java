package dev.deltagate.functions.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.deltagate.functions.common.Logs;
import dev.deltagate.functions.common.Wiring;
import dev.deltagate.uploads.workflow.Steps;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The step function, which does each task of the stack's own state machine. */
public final class StepHandler implements RequestStreamHandler {
    private final Wiring wiring;
    private final Steps steps;

    public StepHandler() {
        this(Wiring.fromEnvironment());
    }

    public StepHandler(Wiring wiring) {
        this.wiring = wiring;
        this.steps = new Steps(Sites.of(wiring));
    }

    @Override
    public void handleRequest(InputStream in, OutputStream out, Context context) throws IOException {
        long deadline = Sites.deadline(wiring, context);
        String input = new String(in.readAllBytes(), UTF_8);
        out.write(Logs.during(context, () -> steps.handle(input, deadline)).getBytes(UTF_8));
    }
}
