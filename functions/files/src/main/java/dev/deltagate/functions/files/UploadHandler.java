package dev.deltagate.functions.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.deltagate.functions.common.Wiring;

/** The file function. The inbox's notifications, a schedule and the other functions invoke it, all asynchronously. */
public final class UploadHandler extends UploadsFunction implements RequestStreamHandler {
    public UploadHandler() {
        this(Wiring.fromEnvironment());
    }

    public UploadHandler(Wiring wiring) {
        super(wiring);
    }

    @Override
    String handle(byte[] input, long deadline) {
        uploads.events().handle(new String(input, UTF_8), deadline);
        return "";
    }
}
