package dev.deltagate.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.sink.Message;
import dev.deltagate.emulators.Emulators;
import dev.deltagate.emulators.Proxy;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;

/** Gives each test clients that reach the emulators through proxies of its own. */
public abstract class Wire {
    public static final Runnable LEASED = () -> {};

    public final Emulators emulators = Emulators.get();
    public final Proxy dynamo = emulators.dynamoProxy();
    public final Proxy sqs = emulators.sqsProxy();
    public final Proxy s3 = emulators.s3Proxy();
    public final SkippingScheduler scheduler = new SkippingScheduler();
    public final AwsClients aws = new AwsClients(emulators.environment(dynamo, sqs, s3), scheduler);

    public static AbstractThrowableAssert<?, DeltagateException> assertFails(Kind kind, ThrowingCallable call) {
        var failure = catchThrowableOfType(DeltagateException.class, call);
        assertThat(failure)
                .isNotNull()
                .extracting(DeltagateException::kind)
                .as("%s", failure)
                .isEqualTo(kind);
        return assertThat(failure);
    }

    public static Message message(int number, String body) {
        return new Message("a" + number, "b" + number, new Bytes(body.getBytes(UTF_8)));
    }

    @AfterEach
    public void disconnect() {
        aws.close();
        dynamo.close();
        sqs.close();
        s3.close();
    }
}
