package dev.deltagate.aws.client;

import java.util.concurrent.atomic.AtomicInteger;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;

/** Sees the attempts that the SDK hides. One that got no answer, or a server error, may take effect at any time. */
public final class Attempts {
    private static final ExecutionAttribute<Attempts> WATCHED = new ExecutionAttribute<>("deltagate.attempts");

    private final AtomicInteger unsettled = new AtomicInteger();

    public void watch(AwsRequestOverrideConfiguration.Builder request) {
        request.putExecutionAttribute(WATCHED, this);
    }

    public boolean anyUnknown() {
        return unsettled.get() > 0;
    }

    /** Counts for the requests that ask for it. */
    static final class Watcher implements ExecutionInterceptor {
        @Override
        public void beforeTransmission(Context.BeforeTransmission context, ExecutionAttributes attributes) {
            attributes.getOptionalAttribute(WATCHED).ifPresent(it -> it.unsettled.incrementAndGet());
        }

        @Override
        public void afterTransmission(Context.AfterTransmission context, ExecutionAttributes attributes) {
            int status = context.httpResponse().statusCode();
            if (status < 500 && status != 408) {
                attributes.getOptionalAttribute(WATCHED).ifPresent(it -> it.unsettled.decrementAndGet());
            }
        }
    }
}
