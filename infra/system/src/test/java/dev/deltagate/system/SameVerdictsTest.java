package dev.deltagate.system;

import static dev.deltagate.system.Deployment.EMULATORS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.cli.Main;
import dev.deltagate.core.base.Json;
import dev.deltagate.emulators.Workflows;
import dev.deltagate.functions.files.TaskHandler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two days of one feed through every entry point, each with a ledger of its own. */
class SameVerdictsTest {
    private static final String FEED = """
            snapshot: true
            allow-pages: true
            required: [email]
            normalize: {email: [trim, lowercase]}
            views:
              contacts: {key: [id], ignore: [row]}
              accounts: {key: [account], fields: [account, city]}
              addresses: {snapshot: false, dedupe: {by: [email], window: 1h}}
              teams: {key: [account], ignore: [row], group: {into: people, fields: [id, email]}}
              offices: {key: [city, account], scope: [city], fields: [city, account]}
            """;
    private static final List<String> VIEWS = List.of("contacts", "accounts", "addresses", "teams", "offices");
    private static final List<String> COLUMNS = List.of("row", "id", "email", "account", "city");

    /** Pune is in no row of the second day, so its office stays. */
    private static final List<String> DELETES = List.of(
            "contacts {id=C6}",
            "accounts {account=A5}",
            "accounts {account=A7}",
            "teams {account=A5}",
            "teams {account=A7}",
            "offices {city=Oslo, account=A7}");

    /** Each row, and its verdict in each view. */
    private static final List<Day> DAYS = List.of(new Day("""
                    0,C1,ada@example.com,A1,Oslo   | new       new       new       new       new
                    1,C2,bo@example.com,A1,Oslo    | new       duplicate new       grouped   duplicate
                    2,C3,cy@example.com,A2,Lima    | new       new       new       new       new
                    3,C3,CY@example.com,A2,Lima    | duplicate duplicate duplicate grouped   duplicate
                    4,C4,,A3,Rome                  | rejected  rejected  rejected  rejected  rejected
                    5,C5,eve@example.com,A4,Bern   | new       new       new       new       new
                    6,C6,flo@example.com,A5,Pune   | new       new       new       new       new
                    7,,hal@example.com,A7,Oslo     | rejected  new       new       new       new
                    """, List.of()), new Day("""
                    0,C2,bo@example.org,A1,Oslo    | changed   unchanged new       changed   unchanged
                    1,C1,Ada@example.com,A1,Oslo   | unchanged duplicate duplicate grouped   duplicate
                    2,C3,cy@example.com,A2,Lima    | duplicate duplicate duplicate rejected  unchanged
                    3,C3,cy@example.com,A2,Quito   | changed   changed   duplicate rejected  new
                    4,C4,di@example.com,A3,Rome    | new       new       new       new       new
                    5,C5,,A4,Bern                  | rejected  rejected  rejected  rejected  rejected
                    6,,gus@example.com,A6,Graz     | rejected  new       new       new       new
                    """, DELETES));

    private static Deployment deployment;

    @TempDir
    Path folder;

    @BeforeAll
    static void deploy() {
        deployment = new Deployment(Map.of());
        Stream.of("s3", "machine", "api", "task").forEach(feed -> deployment.feed(feed, FEED));
        String task = Workflows.functionArn(
                deployment.template.function(TaskHandler.class).name());
        var state = Map.of("Type", "Task", "Resource", task, "End", true);
        deployment.workflows.machine("own", Json.write(Map.of("StartAt", "Page", "States", Map.of("Page", state))));
    }

    @AfterAll
    static void stop() throws Exception {
        deployment.close();
    }

    @Test
    void everyEntryPointGivesTheSameVerdictsAndMessages() throws Exception {
        for (Day day : DAYS) {
            Outcome cli = cli(day);
            Map<String, Outcome> files = Map.of("CLI", cli, "S3", s3(day), "state machine", machine(day));
            Map<String, Outcome> pages = Map.of("API", api(day), "task function", task(day));

            assertThat(files).allSatisfy((entry, outcome) -> {
                assertThat(outcome.verdicts().toString())
                        .as(entry)
                        .isEqualTo(day.verdicts().toString().replace("grouped", "unchanged"));
                assertThat(outcome.upserts()).as(entry).isEqualTo(cli.upserts());
                assertThat(outcome.deletes()).as(entry).containsExactlyInAnyOrderElementsOf(day.deletes());
                assertThat(outcome.counts()).as(entry).isEqualTo(cli.counts());
            });
            assertThat(pages).allSatisfy((entry, outcome) -> {
                assertThat(outcome.verdicts()).as(entry).isEqualTo(day.verdicts());
                assertThat(outcome.upserts()).as(entry).isEqualTo(cli.upserts());
                assertThat(outcome.deletes()).as(entry).isEmpty();
                assertThat(outcome.counts()).as(entry).isEqualTo(cli.counts());
            });
        }
    }

    private Outcome cli(Day day) throws IOException, InterruptedException {
        Path feed = Files.writeString(folder.resolve("cli.yaml"), FEED);
        Path out = Files.createTempDirectory(folder, "day");
        Files.writeString(out.resolve("day.csv"), day.csv());
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Ddeltagate.cache=" + folder.resolve("cache"),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "run",
                feed.toString(),
                "day.csv"));
        Stream.of("out", "report", "duplicates", "rejects").forEach(name -> command.addAll(List.of("--" + name, name)));
        Process process = new ProcessBuilder(command)
                .directory(out.toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(process.getInputStream().readAllBytes());
        assertThat(process.waitFor()).as(said).isZero();
        return Outcome.ofFile(
                Deployment.parse(Files.readString(out.resolve("report"))),
                lines(Files.readString(out.resolve("out"))),
                lines(Files.readString(out.resolve("duplicates")) + Files.readString(out.resolve("rejects"))));
    }

    private static Outcome s3(Day day) {
        deployment.upload("s3/day.csv", day.csv());
        return ofRun(deployment.lastRun("s3"));
    }

    private static Outcome machine(Day day) {
        String inbox = deployment.stack.inboxBucket();
        Deployment.put(inbox, "machine/_staged/day.csv", day.csv());
        var input = Map.of("feed", "machine", "uri", "s3://" + inbox + "/machine/_staged/day.csv");
        return ofRun(deployment.execute(deployment.machine(), input).at("report"));
    }

    private static Outcome api(Day day) {
        return Outcome.ofPage(deployment.api("POST", "/feeds/api/records", day.csv()), queued());
    }

    private static Outcome task(Day day) {
        return Outcome.ofPage(deployment.execute("own", Map.of("feed", "task", "records", day.records())), queued());
    }

    private static Outcome ofRun(Tree report) {
        S3Uri folder = deployment.stack.reports(report.text("feed"), report.text("run"));
        List<Tree> asides = Stream.of("duplicates.jsonl", "rejects.jsonl")
                .map(name -> EMULATORS
                        .s3()
                        .getObjectAsBytes(get -> get.bucket(folder.bucket()).key(folder.key() + name)))
                .flatMap(object -> lines(object.asUtf8String()).stream())
                .toList();
        return Outcome.ofFile(report, queued(), asides);
    }

    private static List<Tree> queued() {
        return lines(String.join("\n", EMULATORS.drain(deployment.stack.changeQueue())));
    }

    private static List<Tree> lines(String text) {
        return text.lines().map(Deployment::parse).toList();
    }

    private record Day(String table, List<String> deletes) {
        String csv() {
            return String.join(",", COLUMNS) + "\n" + table.replaceAll(" *\\|.*", "");
        }

        /** An empty cell is an absent member. */
        List<Map<String, String>> records() {
            var records = new ArrayList<Map<String, String>>();
            for (String line : csv().lines().skip(1).toList()) {
                var record = new HashMap<String, String>();
                String[] cells = line.split(",", -1);
                COLUMNS.forEach(column -> record.put(column, cells[COLUMNS.indexOf(column)]));
                record.values().removeIf(String::isEmpty);
                records.add(record);
            }
            return records;
        }

        List<List<String>> verdicts() {
            return table.lines()
                    .map(line -> List.of(line.replaceFirst(".*\\| ", "").split(" +")))
                    .toList();
        }
    }

    /** The verdicts are by row, then view. */
    private record Outcome(Tree report, List<List<String>> verdicts, List<Tree> messages) {
        /** A row that is neither sent nor set aside is unchanged or grouped, as the counts confirm. */
        static Outcome ofFile(Tree report, List<Tree> messages, List<Tree> asides) {
            var told = new HashMap<String, String>();
            Stream.concat(messages.stream(), asides.stream())
                    .forEach(it -> told.merge(
                            it.text("view") + it.text("record.row"),
                            it.text("op") + it.text("verdict"),
                            String::concat));
            List<List<String>> verdicts = Stream.iterate(0, row -> row + 1)
                    .limit(Long.parseLong(report.text("read")))
                    .map(row -> VIEWS.stream()
                            .map(view -> told.getOrDefault(view + row, "unchanged"))
                            .toList())
                    .toList();
            return new Outcome(report, verdicts, messages);
        }

        static Outcome ofPage(Tree answer, List<Tree> messages) {
            List<List<String>> verdicts = answer.at("records").items().stream()
                    .map(record -> VIEWS.stream()
                            .map(view -> record.text("views." + view + ".verdict"))
                            .toList())
                    .toList();
            return new Outcome(answer.at("report"), verdicts, messages);
        }

        List<String> upserts() {
            return messages.stream()
                    .filter(it -> it.at("record").present())
                    .map(it -> Stream.of("view", "op", "key", "fingerprint", "record.row")
                            .map(it::text)
                            .toList()
                            .toString())
                    .sorted()
                    .toList();
        }

        List<String> deletes() {
            return messages.stream()
                    .filter(it -> it.text("op").equals("deleted"))
                    .map(it -> it.text("view") + " " + it.at("key").textMembers())
                    .toList();
        }

        /** Without the deletes, which pages never have. */
        List<Map<String, String>> counts() {
            var counts = VIEWS.stream()
                    .map(view -> report.at("views." + view).textMembers())
                    .toList();
            counts.forEach(view -> view.remove("deleted"));
            return counts;
        }
    }
}
