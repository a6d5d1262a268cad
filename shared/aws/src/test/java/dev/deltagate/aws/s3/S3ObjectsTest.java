package dev.deltagate.aws.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.aws.Wire;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.emulators.Fault;
import dev.deltagate.emulators.Reply;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class S3ObjectsTest extends Wire {
    private static final String TYPE = "text/csv";

    private final S3Objects objects = new S3Objects(aws);
    private final S3Uri file = new S3Uri(emulators.newBucket(), "feed/a b+c%20é.csv");
    private final byte[] content = new byte[300_000];

    S3ObjectsTest() {
        new Random(1).nextBytes(content);
    }

    @Test
    void takesAUriLiterally() {
        assertThat(S3Uri.parse(file.toString())).isEqualTo(file);
        assertThat(S3Uri.parse("s3://bucket").resolve("a").resolve("b")).hasToString("s3://bucket/a/b");
        assertFails(Kind.INPUT, () -> S3Uri.parse("s3:///key"));
    }

    @Test
    void resumesTheSameVersionAfterEachBreak() throws IOException {
        objects.put(file, content, TYPE);
        s3.failNext("GetObject", 8, Fault.CUT);
        try (var stream = objects.open(file)) {
            objects.put(file, "newer", TYPE);
            assertThat(stream.readAllBytes()).isEqualTo(content);
        }
        assertThat(s3.count("GetObject")).isEqualTo(9);
    }

    @Test
    void opensAnOlderVersion() throws IOException {
        objects.put(file, content, TYPE);
        var first = objects.describe(file);
        objects.put(file, "newer", TYPE);
        try (var stream = objects.open(file, first.versionId(), null)) {
            assertThat(stream.readAllBytes()).isEqualTo(content);
        }
        assertThat(first.size()).isEqualTo(content.length);
    }

    @Test
    void neverJoinsTwoStatesOfAnUnversionedObject() {
        var plain = new S3Uri(file.bucket() + "-plain", "file");
        emulators.s3().createBucket(bucket -> bucket.bucket(plain.bucket()));
        objects.put(plain, content, TYPE);
        String unquoted = objects.describe(plain).etag().replace("\"", "");
        s3.failNext("GetObject", 1, Fault.CUT);
        try (var stream = objects.open(plain, null, unquoted)) {
            objects.put(plain, new byte[content.length], TYPE);
            assertFails(Kind.CONFLICT, stream::readAllBytes);
        }
        assertFails(Kind.CONFLICT, () -> objects.open(plain, null, unquoted));
    }

    @Test
    void neverEndsEarly() {
        objects.put(file, content, TYPE);
        s3.hook(call -> call.forward().cut(call.header("Range").isEmpty() ? 1000 : 0));
        try (var stream = objects.open(file)) {
            assertFails(Kind.UNAVAILABLE, stream::readAllBytes).hasMessageContaining("byte 1000 of 300000");
        }
    }

    /** The real S3 follows a body with its MD5 when the SDK asks, which the emulator does not. */
    @Test
    void checksAndStripsATrailingDigest() throws Exception {
        objects.put(file, content, TYPE);
        byte[] body = ByteBuffer.allocate(content.length + 16)
                .put(content)
                .put(MessageDigest.getInstance("MD5").digest(content))
                .array();
        s3.hook(call -> call.header("x-amz-te").equals("append-md5")
                ? new Reply(200, Map.of("x-amz-transfer-encoding", "append-md5"), body, body.length)
                : call.error(400, "NoDigestAskedFor"));
        try (var stream = objects.open(file)) {
            assertThat(stream.readAllBytes()).isEqualTo(content);
        }
        body[7]++;
        try (var stream = objects.open(file)) {
            assertFails(Kind.UNAVAILABLE, stream::readAllBytes);
        }
    }

    @Test
    void tellsAMissingObjectFromAMissingBucket() {
        assertThat(objects.text(file)).isEmpty();
        assertFails(Kind.NOT_FOUND, () -> objects.open(file)).hasMessageContaining(file.toString());
        assertFails(Kind.SETUP, () -> objects.text(new S3Uri("absent", "file"))).hasMessageContaining("bucket");
        s3.hook(call -> call.error(403, "AccessDenied"));
        assertFails(Kind.SETUP, () -> objects.text(file));
    }

    @Test
    void listsAndReadsAnEmptyObject() {
        objects.put(file, "", TYPE);
        assertThat(objects.text(file)).contains("");
        assertThat(objects.list(new S3Uri(file.bucket(), "feed/")))
                .extracting(S3Objects.Info::uri)
                .containsExactly(file);
        assertThat(aws.meter().mark().s3Requests()).isEqualTo(3);
    }

    @Test
    void uploadsLinesOnClosingEvenIfTheFirstTryFails() {
        var lines = IntStream.range(0, 900).mapToObj(i -> i + "é".repeat(500)).toList();
        var first = new AtomicBoolean(true);
        s3.hook(call -> first.getAndSet(false) ? Fault.ERROR.strike(call) : call.forward());
        try (var sink = new S3Lines(aws, file)) {
            sink.send(lines.stream().map(line -> message(0, line)).toList(), LEASED);
            sink.send(List.of(message(0, "last")), LEASED);
            assertThat(s3.requests()).isZero();
        }
        assertThat(objects.text(file)).contains(String.join("\n", lines) + "\nlast\n");
    }

    @Test
    void uploadsNoEmptyLines() {
        new S3Lines(aws, file).close();
        assertThat(s3.requests()).isZero();
    }
}
