package dev.deltagate.aws.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Objects;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.base.Limits;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a queue holds in place of a message that is too large for it, in the form of Amazon's extended client. */
public record PayloadPointer(
        @Nullable String s3BucketName, @Nullable String s3Key) {
    /** The message attribute that marks a pointer, and gives the size of its message. */
    public static final String SIZE_ATTRIBUTE = "ExtendedPayloadSize";

    /** JSON's escapes can make a record six times as long. */
    private static final long MOST_BYTES = 8L * Limits.RECORD_BYTES;

    private static final String START = "[\"software.amazon.payloadoffloading.PayloadS3Pointer\",";

    static String to(S3Uri object) {
        return START + Json.write(new PayloadPointer(object.bucket(), object.key())) + "]";
    }

    public static boolean isPointer(String body) {
        return body.startsWith(START);
    }

    /** The message that a queue's body is or points to. Empty if its pointer leads to none. */
    public static Optional<byte[]> resolve(AwsClients aws, String body) {
        if (!isPointer(body)) {
            return Optional.of(body.getBytes(UTF_8));
        }
        return Json.tryRead(PayloadPointer.class, body.substring(START.length()))
                .map(it -> it.s3BucketName == null || it.s3Key == null ? null : new S3Uri(it.s3BucketName, it.s3Key))
                .flatMap(new S3Objects(aws)::find)
                .flatMap(found -> found.readAndClose(MOST_BYTES));
    }
}
