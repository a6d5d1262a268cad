package dev.deltagate.functions.api;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.deltagate.api.Api;
import dev.deltagate.api.Problem;
import dev.deltagate.api.Response;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.runtime.Worker;
import dev.deltagate.functions.common.Logs;
import dev.deltagate.functions.common.Wiring;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import org.crac.Core;
import org.crac.Resource;

/** Answers API Gateway's requests. Every failure is an answer, since the gateway would hide a thrown one. */
public final class ApiHandler implements RequestStreamHandler, Resource {
    /** For a batch that has begun to finish. */
    private static final long SPARE_MILLIS = 5_000;

    private final Wiring wiring;
    private final Api api;

    public ApiHandler() {
        this(fromEnvironment());
        Core.getGlobalContext().register(this);
    }

    public ApiHandler(Wiring wiring) {
        this.wiring = wiring;
        this.api = new Api(wiring.engine(), wiring.feeds(), new StackHost(wiring));
    }

    @Override
    public void handleRequest(InputStream input, OutputStream output, Context context) throws IOException {
        byte[] event = input.readAllBytes();
        output.write(Gateway.result(Logs.during(context, () -> answer(event, context))));
    }

    @Override
    public void beforeCheckpoint(org.crac.Context<? extends Resource> context) {
        Wiring.loadTelemetry();
        Priming.run();
        Logs.info("primed");
    }

    @Override
    public void afterRestore(org.crac.Context<? extends Resource> context) {
        // The snapshot holds no connection, credential or id to renew.
    }

    private Response answer(byte[] event, Context context) {
        long left = Math.min(context.getRemainingTimeInMillis(), Api.PATIENCE_MILLIS + SPARE_MILLIS);
        long spare = Math.min(SPARE_MILLIS, left / 4);
        long deadline = wiring.aws().scheduler().now() + left - spare;
        if (wiring.aws().scheduler() instanceof DeadlineScheduler cutoff) {
            cutoff.at(deadline + spare * 3 / 4);
        }
        try {
            return Gateway.isPing(event)
                    ? new Response(204, Map.of(), "", null, null)
                    : api.handle(Gateway.request(event), deadline);
        } catch (DeltagateException e) {
            return Problem.of(e);
        }
    }

    /** Builds the clients while logs and metrics load. Neither makes a request or looks for credentials. */
    private static Wiring fromEnvironment() {
        var telemetry = new Worker(Wiring::loadTelemetry);
        var aws = new AwsClients(Map.of(), new DeadlineScheduler());
        aws.s3();
        aws.dynamo();
        aws.sqs();
        telemetry.await();
        return new Wiring(aws, System.getenv(), Runtime.getRuntime().maxMemory() / 8);
    }
}
