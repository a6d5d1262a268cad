package dev.deltagate.functions.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.emulators.LambdaRuntime;
import dev.deltagate.emulators.Proxy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The jar that is deployed, under the real runtime interface client. */
class PackagedApiIT {
    private static final Path JAR = Path.of(System.getProperty("deltagate.jar"));
    private static final String HANDLER = "dev.deltagate.functions.api.ApiHandler::handleRequest";
    /** Joins org.crac to the client's hooks, which on AWS is the managed runtime's job. */
    private static final String HOOKS = "-Dorg.crac.Core.Compat=com.amazonaws.services.lambda.crac";

    @Test
    void leavesOutTheHeavyReaders() throws IOException {
        List<String> heavy = List.of(
                "org/apache/commons/compress/", "com/ctc/wstx/", "org/apache/parquet/", "io/airlift/", "io/netty/");
        try (var jar = new ZipFile(JAR.toFile())) {
            assertThat(jar.stream()
                            .map(ZipEntry::getName)
                            .filter(name -> heavy.stream().anyMatch(name::startsWith)))
                    .isEmpty();
        }
    }

    @Test
    void answersEachKindOfPage() throws IOException {
        try (var site = new ApiStack("key: [id]\npreconditions: ['record.email != \"\"']");
                var function = new LambdaRuntime(JAR, HANDLER, site.variables)) {
            assertThat(verdicts(function, "records")).containsExactly("new", "new");
            assertThat(verdicts(function, "records-csv-gzip")).containsExactly("unchanged", "unchanged");
            assertThat(verdicts(function, "records-v1")).containsExactly("unchanged", "unchanged");
            assertThat(site.messages()).hasSize(2);
            assertThat(function.log()).contains("run applied").doesNotContain("example.com", "primed");
            assertThat(function.tmp()).isEmptyDirectory();
        }
    }

    @Test
    void primesBeforeASnapshotWithoutCallingAws() throws IOException {
        try (Proxy dynamo = ApiStack.EMULATORS.dynamoProxy();
                Proxy sqs = ApiStack.EMULATORS.sqsProxy();
                Proxy s3 = ApiStack.EMULATORS.s3Proxy();
                var site = new ApiStack("key: [id]", dynamo, sqs, s3)) {
            site.variables.put("AWS_LAMBDA_INITIALIZATION_TYPE", "snap-start");
            s3.reset();
            try (var function = new LambdaRuntime(JAR, HANDLER, site.variables, HOOKS)) {
                // The client takes this unanswered event for the word that it has been restored.
                assertThatThrownBy(() -> function.invoke("{}", Duration.ZERO)).hasMessageContaining("timed out");
                assertThat(ApiStack.Result.of(function.invoke("{}").body()).status())
                        .isEqualTo(400);

                assertThat(function.log()).contains("primed").doesNotContain("_aws");
                assertThat(dynamo.requests() + sqs.requests() + s3.requests()).isZero();
                assertThat(verdicts(function, "records")).containsExactly("new", "new");
            }
        }
    }

    private static List<String> verdicts(LambdaRuntime function, String sample) throws IOException {
        LambdaRuntime.Answer answer = function.invoke(ApiStack.sample(sample));
        assertThat(answer.failed()).as(answer.body()).isFalse();
        return ApiStack.Result.of(answer.body()).verdicts();
    }
}
