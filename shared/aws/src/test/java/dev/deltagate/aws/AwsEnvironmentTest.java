package dev.deltagate.aws;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.dynamodb.DynamoLedger;
import dev.deltagate.aws.s3.S3Spool;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.emulators.Emulators;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a JVM of its own can show: settings from the environment, classes not loaded, and a small heap. */
class AwsEnvironmentTest {
    private final Emulators emulators = Emulators.get();

    @TempDir
    private Path home;

    /** The child, which reads a table's head or spools more than its heap holds. */
    public static void main(String[] args) {
        try (var aws = AwsClients.of(Map.of())) {
            if (S3Uri.isS3(args[0])) {
                var spool = new S3Spool(aws, S3Uri.parse(args[0]), new LocalSpool());
                for (int i = 0; i < 400; i++) {
                    spool.append("big", new byte[256 << 10], 256 << 10);
                }
                spool.flush();
                spool.drop("big");
                System.out.println("blocks: " + spool.read("big").count());
            } else {
                var heads = new DynamoLedger(aws, args[0]).heads(new Keyspace("feed", "default", 1), List.of(0));
                System.out.println("heads: " + heads.size());
            }
        } catch (DeltagateException e) {
            System.out.println(e.kind() + ": " + e.getMessage());
        }
    }

    private String run(String option, String argument, Consumer<Map<String, String>> settings) throws IOException {
        var child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Duser.home=" + home,
                        option,
                        "-cp",
                        System.getProperty("java.class.path"),
                        getClass().getName(),
                        argument)
                .redirectErrorStream(true);
        child.environment().clear();
        child.environment().putAll(emulators.environment());
        settings.accept(child.environment());
        return new String(child.start().getInputStream().readAllBytes(), UTF_8);
    }

    private String failure(Consumer<Map<String, String>> settings) throws IOException {
        return run("-Xmx64m", "table", settings);
    }

    @Test
    void aLedgerAloneLoadsNoOtherService() throws IOException {
        List<String> lines = run("-verbose:class", emulators.newTable(), settings -> {})
                .lines()
                .toList();
        assertThat(lines.contains("heads: 1")).isTrue();
        assertThat(lines.stream().filter(line -> line.matches(".*(Default(S3|Sqs)Client|databind).*")))
                .isEmpty();
    }

    @Test
    void spoolsMoreThanTheHeapThroughAnEndpointWithAHostName() throws IOException {
        String output = run(
                "-Xmx64m",
                "s3://" + emulators.newBucket(),
                settings ->
                        settings.compute("AWS_ENDPOINT_URL_S3", (name, url) -> url.replace("127.0.0.1", "localhost")));
        assertThat(output).contains("blocks: 400");
    }

    @Test
    void saysWhichSettingIsMissingOrWrong() throws IOException {
        assertThat(failure(settings -> settings.remove("AWS_REGION"))).startsWith("SETUP: no AWS region");
        assertThat(failure(settings -> settings.remove("AWS_ACCESS_KEY_ID")))
                .startsWith("SETUP: no usable AWS credentials");
        assertThat(failure(settings -> settings.put("AWS_ENDPOINT_URL_DYNAMODB", "127.0.0.1:9")))
                .startsWith("SETUP: the AWS settings cannot be used");
    }
}
