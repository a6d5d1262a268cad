package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.FeedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the published schemas, and the manual's examples, to the code. */
class SchemasTest {
    private static final Path ROOT = Path.of(System.getProperty("deltagate.root"));

    @Test
    void theFeedSchemaListsEverySetting() throws IOException {
        Map<?, ?> schema = Json.readMap(text("feed"));

        assertThat(members(schema, "$defs", "view", "properties")).isEqualTo(FeedFile.VIEW_SETTINGS);
        assertThat(members(schema, "properties", "input", "properties")).isEqualTo(FeedFile.INPUT_SETTINGS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{key: a, ttl: 30d, keep: fail, hash: md5, on-error: discard, track-fields: true}",
                "{key: [a], snapshot: true, deletes: {after: 2}, guard: {deleted: 2.5%, changed: 0}}",
                "{dedupe: {by: [a], window: run, max-records: 5}, normalize: {a: [round(2), trim], b: number}}",
                "{input: {format: csv, delimiter: tab, header: [a], skip-last: 1, encoding: utf-16}}",
                "{input: {columns: [{name: a, start: 2, width: 1}], units: bytes}, views: {v: {key: a}, w: null}}",
                "{snapshoot: true}",
                "{views: {v: {input: {}}}}",
                "{key: a, ttl: 0d}",
                "{key: a, keep: all}",
                "{key: a, guard: {deleted: 101%}}",
                "{dedupe: {window: soon}}",
                "{normalize: {a: [upper]}}",
                "{input: {delimiter: ab}}",
                "{input: {columns: [{width: 1}]}}",
                "{key: [a, b], snapshot: true, scope: a, where: 'record.c != \"\"', omit: d, group: {into: l, fields: c}}",
                "{key: a, group: {into: lines}}",
                "{key: a, group: {into: a.b, fields: c}}",
                "{key: a, target: {url: 'https://api.example.com', upsert: {method: PUT, path: '/items/{a}'}}}",
                "{key: a, target: {url: 'https://api.example.com'}}",
                "{queue: changes}"
            })
    void theFeedSchemaAndTheCodeAgree(String yaml) throws IOException {
        assertThat(schema("feed").validate(yaml, InputFormat.YAML).isEmpty())
                .isEqualTo(catchThrowable(() -> FeedFile.parse("items", yaml)) == null);
    }

    @Test
    void theManualsFeedsAreValid() throws IOException {
        var examples = new ArrayList<>(examples("feeds.md", "yaml"));
        examples.addAll(examples("shapes.md", "yaml"));

        assertThat(examples).isNotEmpty();
        for (String yaml : examples) {
            assertThat(FeedFile.parse("items", yaml).views()).isNotEmpty();
            assertThat(schema("feed").validate(yaml, InputFormat.YAML)).isEmpty();
        }
    }

    @Test
    void everyKindOfMessageFitsItsSchema() throws IOException {
        var rig = new Rig("views: {a: {key: sku, snapshot: true, track-fields: true, required: qty}, b: {hash: md5}}");
        rig.run("sku,qty", "P1,1", "P2,1", ",1");
        rig.run("sku,qty", "P1,2", "P3,1", "P3,1", "P4,", ",1");
        var messages = new ArrayList<>(examples("messages.md", "json").subList(0, 2));
        rig.changes.forEach(message -> messages.add(Json.write(message)));
        rig.asides.forEach(message -> messages.add(Json.write(message)));

        assertThat(String.join("", messages)).contains("\"deleted\"", "changedFields", "\"duplicate\"", "\"key\":null");
        Schema schema = schema("message");
        List<String> known = members(Json.readMap(text("message")), "properties");
        for (String message : messages) {
            assertThat(schema.validate(message, InputFormat.JSON)).isEmpty();
            assertThat(Json.readMap(message).keySet()).isSubsetOf(known);
        }
        assertThat(schema.validate(messages.get(0).replace("changed", "deleted"), InputFormat.JSON))
                .isNotEmpty();
    }

    private static List<String> examples(String page, String language) throws IOException {
        return Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(ROOT.resolve("docs").resolve(page)))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static List<String> members(Map<?, ?> json, String... path) {
        Map<?, ?> inner = json;
        for (String step : path) {
            inner = (Map<?, ?>) inner.get(step);
        }
        return inner.keySet().stream().map(String::valueOf).toList();
    }

    /** The dialect is built in and the schemas are read from the project, so nothing is fetched. */
    private static Schema schema(String name) throws IOException {
        var texts = new HashMap<String, String>();
        for (String known : List.of("feed", "message", "target")) {
            texts.put("file:/" + known + ".schema.json", text(known));
        }
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12, builder -> builder.schemas(texts))
                .getSchema(SchemaLocation.of("file:/" + name + ".schema.json"));
    }

    private static String text(String name) throws IOException {
        return Files.readString(ROOT.resolve("infra/schemas/" + name + ".schema.json"));
    }
}
