package dev.deltagate.core.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.deltagate.core.feed.FeedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the published schema of a target, the sample feed files and the manual's examples to the code. */
class TargetSchemaTest {
    private static final Path ROOT = Path.of(System.getProperty("deltagate.root"));
    private static final Pattern TARGET = Pattern.compile("(?m)^target:\n((?: .*\n)+)");

    @Test
    void theSamplesAndTheManualsExamplesAreValid() throws IOException {
        var text = new StringBuilder(Files.readString(ROOT.resolve("docs/targets.md")));
        try (var samples = Files.list(ROOT.resolve("events/targets"))) {
            for (Path sample : samples.filter(Files::isRegularFile).toList()) {
                text.append(Files.readString(sample));
            }
        }
        Schema schema = schema();

        assertThat(TARGET.matcher(text).results()).hasSizeGreaterThan(6).allSatisfy(target -> {
            assertThat(FeedFile.parse("items", "key: [sku]\n" + target.group())
                            .views()
                            .get(0)
                            .target())
                    .isNotNull();
            // The validator's YAML reader does not follow aliases.
            assertThat(schema.validate(target.group(1).replace("*results", "all-or-nothing"), InputFormat.YAML))
                    .isEmpty();
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "upsert: {method: PUT}, rate: 600/m, auth: {header: X-Key, secret: A}, delete: ignore",
                "upsert: {method: PUT}, rate: 0",
                "upsert: {method: PUT}, auth: {bearer: a}",
                "upsert: {method: PUT}, auth: {bearer: A, basic: B}",
                "upsert: {method: PUT}, delete: never",
                "upsert: {method: PUT, batch: 5}",
                "upsert: {method: PUT, paht: /}",
                "upsert: {method: GET}",
                "delete: ignore"
            })
    void theSchemaAndTheCodeAgree(String settings) throws IOException {
        String target = "{url: 'https://shop.invalid', " + settings + "}";

        assertThat(schema().validate(target, InputFormat.YAML).isEmpty())
                .isEqualTo(catchThrowable(() -> FeedFile.parse("items", "target: " + target)) == null);
    }

    private static Schema schema() throws IOException {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Files.readString(ROOT.resolve("infra/schemas/target.schema.json")), InputFormat.JSON);
    }
}
