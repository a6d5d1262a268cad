package dev.deltagate.functions.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.deltagate.functions.common.Logs;
import dev.deltagate.functions.common.Wiring;
import dev.deltagate.uploads.workflow.Tasks;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The task function, for users' own workflows. It takes the input as bytes, so that numbers keep their digits. */
public final class TaskHandler implements RequestStreamHandler {
    private final Wiring wiring;
    private final Tasks tasks;

    public TaskHandler() {
        this(Wiring.fromEnvironment());
    }

    public TaskHandler(Wiring wiring) {
        this.wiring = wiring;
        this.tasks = new Tasks(Sites.of(wiring));
    }

    @Override
    public void handleRequest(InputStream in, OutputStream out, Context context) throws IOException {
        long deadline = Sites.deadline(wiring, context);
        byte[] input = in.readAllBytes();
        out.write(Logs.during(context, () -> tasks.handle(input, deadline)).getBytes(UTF_8));
    }
}
