package dev.deltagate.bench.rivals;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.Input;
import dev.deltagate.formats.Export;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;

/** The serial page pattern as a function behind API Gateway. */
public final class PageHandler implements RequestStreamHandler {
    private final Stack stack = Stack.fromEnvironment(System.getenv());
    private final Baseline pattern =
            new PagePattern(new AwsClients(Map.of(), Baseline.SERIAL), stack.table(), stack.changeQueue());

    @Override
    public void handleRequest(InputStream in, OutputStream out, Context context) throws IOException {
        String body = String.valueOf(
                Json.readMap(new String(in.readAllBytes(), UTF_8)).get("body"));
        pattern.run(Export.ofPage("page", body.getBytes(UTF_8), Input.Format.JSON, false), 1);
        out.write("{\"statusCode\":200}".getBytes(UTF_8));
    }
}
