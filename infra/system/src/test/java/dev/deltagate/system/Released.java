package dev.deltagate.system;

import static dev.deltagate.system.Deployment.EMULATORS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/** What the first release stored. The folder's README says how it was made, and what loading changes. */
final class Released {
    static final Path FOLDER = Template.ROOT.resolve("infra/system/src/test/resources/released/v1");

    /** The year 2200, in epoch seconds. */
    private static final long DOCUMENTS_EXPIRE = 7_258_118_400L;

    private Released() {}

    static String read(String name) {
        return Template.read(FOLDER.resolve(name).toString());
    }

    static void unpackLedger(String feed, Path state) throws IOException, SQLException {
        Path ledger = state.resolve(feed + ".db");
        Path log = state.resolve(feed + ".db-wal");
        for (Path file : List.of(ledger, log)) {
            Path packed = FOLDER.resolve("embedded/" + file.getFileName() + ".gz");
            if (file.equals(ledger) || Files.exists(packed)) {
                try (var in = new GZIPInputStream(Files.newInputStream(packed))) {
                    Files.copy(in, file);
                }
            }
        }
        // Opening a crashed ledger would recover it, which is the product's job.
        if (!Files.exists(log)) {
            try (var database = DriverManager.getConnection("jdbc:sqlite:" + ledger);
                    var sql = database.createStatement()) {
                sql.executeUpdate("UPDATE documents SET expires = " + DOCUMENTS_EXPIRE + " WHERE expires > 0");
            }
        }
    }

    static void loadItems(String feed, String table) {
        putItems(items(feed), table);
    }

    /** The feed file, the feed's uploads and its items. */
    static void restore(String feed, Deployment deployment) {
        deployment.feed(feed, read("feeds/" + feed + ".yaml"));
        Tree inbox = Deployment.parse(read("inbox.json"));
        String bucket = deployment.stack.inboxBucket();
        // The emulator chooses version ids, and the template the bucket's name.
        var renamed = new HashMap<>(Map.of(inbox.text("bucket"), bucket));
        inbox.at("versions").textMembers().forEach((key, version) -> {
            if (key.startsWith(feed + "/")) {
                renamed.put(version, Deployment.put(bucket, key, read(key.replace(feed + "/", "exports/"))));
            }
        });
        // Whole values only, which spares a report's sources. One pass, since a new id may equal another's old one.
        String items = Pattern.compile("(?<=\")(" + String.join("|", renamed.keySet()) + ")")
                .matcher(items(feed))
                .replaceAll(old -> renamed.get(old.group()));
        putItems(items, deployment.template.resources(Template.TABLE).get(0).name());
    }

    /** Each message as its view, operation, key and any changed fields. */
    static List<String> delta(Stream<String> messages) {
        return messages.map(Deployment::parse)
                .map(it -> String.join(
                                " ",
                                it.text("view"),
                                it.text("op"),
                                it.at("key").present()
                                        ? String.join(
                                                "|", it.at("key").textMembers().values())
                                        : it.text("record.SKU"),
                                it.text("changedFields"))
                        .strip())
                .toList();
    }

    /** A later release may add members to a report, and must keep those that it had. */
    static void assertKept(Tree now, Tree stored) {
        if (stored.members().isEmpty()) {
            assertThat(now).isEqualTo(stored);
        } else {
            assertThat(now.members()).containsKeys(stored.members().keySet().toArray(String[]::new));
            stored.members().forEach((name, member) -> assertKept(now.at(name), member));
        }
    }

    private static String items(String feed) {
        return read("dynamodb/" + feed + ".jsonl");
    }

    private static void putItems(String items, String table) {
        for (String line : items.lines().toList()) {
            var item = new HashMap<String, AttributeValue>();
            Deployment.parse(line).members().forEach((name, value) -> item.put(name, attribute(value)));
            if (item.get("pk").s().startsWith("#documents/")) {
                item.replace("ttl", AttributeValue.fromN(Long.toString(DOCUMENTS_EXPIRE)));
            }
            EMULATORS.dynamo().putItem(put -> put.tableName(table).item(item));
        }
    }

    private static AttributeValue attribute(Tree typed) {
        if (typed.at("B").present()) {
            return AttributeValue.fromB(
                    SdkBytes.fromByteArray(Base64.getDecoder().decode(typed.text("B"))));
        }
        return typed.at("N").present() ? AttributeValue.fromN(typed.text("N")) : AttributeValue.fromS(typed.text("S"));
    }
}
