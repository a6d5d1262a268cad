package dev.deltagate.delivery.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Objects;
import dev.deltagate.aws.s3.S3Stream;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.base.Limits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Fetches the messages that were too large for their queue. */
record Payloads(AwsClients aws) {
    private static final String POINTER = "[\"software.amazon.payloadoffloading.PayloadS3Pointer\",";

    /** JSON's escapes can make a record six times as long. */
    private static final long MOST_BYTES = 8L * Limits.RECORD_BYTES;

    static boolean isPointer(ReceivedMessage letter) {
        return letter.body().startsWith(POINTER);
    }

    /** The message itself. Empty if its pointer leads to none. */
    Optional<byte[]> open(ReceivedMessage letter) {
        return isPointer(letter)
                ? target(letter.body()).flatMap(new S3Objects(aws)::find).flatMap(Payloads::read)
                : Optional.of(letter.body().getBytes(UTF_8));
    }

    private static Optional<S3Uri> target(String pointer) {
        try {
            return Json.read(List.class, pointer).get(1) instanceof Map<?, ?> place
                            && place.get("s3BucketName") instanceof String bucket
                            && place.get("s3Key") instanceof String key
                    ? Optional.of(new S3Uri(bucket, key))
                    : Optional.empty();
        } catch (UncheckedIOException notJson) {
            return Optional.empty();
        }
    }

    private static Optional<byte[]> read(S3Stream found) {
        try (S3Stream stream = found) {
            return stream.info().size() > MOST_BYTES ? Optional.empty() : Optional.of(stream.readAllBytes());
        } catch (IOException e) {
            throw DeltagateException.unavailable("a large message could not be read from S3", null);
        }
    }
}
