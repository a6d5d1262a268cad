package dev.deltagate.functions.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.deltagate.functions.common.Logs;
import dev.deltagate.functions.common.Wiring;
import dev.deltagate.uploads.InboxEvents;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The file function. The inbox's notifications, a schedule and the other functions invoke it, all asynchronously. */
public final class UploadHandler implements RequestStreamHandler {
    private final Wiring wiring;
    private final InboxEvents inbox;

    public UploadHandler() {
        this(Wiring.fromEnvironment());
    }

    public UploadHandler(Wiring wiring) {
        this.wiring = wiring;
        this.inbox = new InboxEvents(Sites.of(wiring));
    }

    @Override
    public void handleRequest(InputStream in, OutputStream out, Context context) throws IOException {
        long deadline = Sites.deadline(wiring, context);
        String event = new String(in.readAllBytes(), UTF_8);
        Logs.during(context, () -> {
            inbox.handle(event, deadline);
            return null;
        });
    }
}
