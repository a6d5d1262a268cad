package dev.deltagate.system;

import static dev.deltagate.system.Deployment.EMULATORS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.cli.Cli;
import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.options.CommandContext;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Today's command line runs day 2 on each ledger that the first release left after day 1. */
@ParameterizedClass
@ValueSource(strings = {"embedded", "dynamodb"})
class UpgradeLedgerTest {
    /** For a snapshot that compares all but the export's time. */
    static final List<String> DAY_2 = List.of(
            "default changed P05",
            "default changed P10",
            "default changed P12",
            "default changed P20",
            "default deleted P15",
            "default new P31");

    private static final int HELD = 3;

    private final String ledger;
    private List<String> ledgerOptions;
    private String feed;

    @TempDir
    Path folder;

    UpgradeLedgerTest(String ledger) {
        this.ledger = ledger;
    }

    @Test
    void trackedFieldsNameWhatChangedAndAResendMarkIsSentOnce() throws Exception {
        open("tracked");

        assertThat(run("day2.csv"))
                .containsExactlyInAnyOrder(
                        "default changed P05 [Price]",
                        "default changed P07",
                        "default changed P10 [Name]",
                        "default changed P12 [Email, Price, Since]",
                        "default changed P20 [Depot, Bay]",
                        "default deleted P15",
                        "default new P31");
        assertThat(run("day2.csv")).isEmpty();
    }

    @Test
    void everyViewKeepsItsSettingsAndFingerprints() throws Exception {
        open("views");
        var expected = new ArrayList<>(List.of(
                "fields changed P05",
                "fields changed P12",
                "fields changed P20",
                "ignore changed P10",
                "ignore changed P12",
                "normalize changed P05",
                "normalize changed P10",
                "normalize changed P20",
                "md5 changed P10",
                "composite changed P05|ams,2",
                "composite deleted P15|ams,0",
                "composite deleted P20|ams,2",
                "composite new P20|oslo,1",
                "composite new P31|ams,1"));
        Stream.of("fields", "ignore", "normalize", "md5")
                .forEach(view -> expected.addAll(List.of(view + " deleted P15", view + " new P31")));

        assertThat(run("day2.csv")).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(run("day2.csv")).isEmpty();
    }

    @Test
    void settingsThatDifferFromTheStoredOnesAreStillHeld() throws Exception {
        open("views");
        String stored = Released.read("feeds/views.yaml");

        for (String edited : List.of(
                stored.replace("[Price, 'In\\Out', 'Depot, Bay']", "[Price, 'In\\Out']"),
                stored.replace("[exported_at, Price, 'Depot, Bay']", "[exported_at, Price]"),
                stored.replace("round(2)", "round(1)"),
                stored.replace("md5\n", "sha256\n"),
                stored.replace("[SKU, 'Depot, Bay']", "['Depot, Bay', SKU]"))) {
            Files.writeString(Path.of(feed), edited);

            assertThat(command(HELD, "run", feed, export("day2.csv"), "--out", out())
                            .said())
                    .as(edited)
                    .containsPattern("the (settings|key) changed");
        }
    }

    @Test
    void aSnapshotThatLacksAStoredColumnIsStillHeld() throws Exception {
        open("tracked");
        Path renamed = Files.writeString(
                folder.resolve("renamed.csv"), Released.read("exports/day2.csv").replace("Email", "Mail"));

        assertThat(command(HELD, "run", feed, renamed.toString(), "--out", out())
                        .said())
                .containsIgnoringCase("column email");
    }

    @Test
    void aTtlAndAWindowStillRemember() throws Exception {
        open("lasting");

        assertThat(run("day2.csv"))
                .containsExactlyInAnyOrder("ttl changed P10", "ttl new P31", "window new P20", "window new P31");
    }

    @Test
    void aTtlAndAWindowThatRanOutForget() throws Exception {
        open("lapsed");

        assertThat(run("day2.csv")).hasSize(60).doesNotHaveDuplicates().allMatch(it -> it.contains(" new "));
    }

    /** The killed run was sending a change to P03 and a new P99, and day 2 has neither. */
    @Test
    void aBatchInDoubtIsPutRight() throws Exception {
        open("doubt");
        var expected = new ArrayList<>(DAY_2);
        expected.addAll(List.of("default changed P03", "default deleted P99"));

        assertThat(run("day2.csv")).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(run("day2.csv")).isEmpty();
    }

    @Test
    void aKeyThatWasMissingOnceIsDeletedTheSecondTime() throws Exception {
        open("patient");

        assertThat(run("day2.csv")).containsExactlyInAnyOrderElementsOf(DAY_2);
    }

    @Test
    void aViewWhoseKeyOnceChangedKeepsItsGeneration() throws Exception {
        open("rekeyed");

        assertThat(run("day2.csv")).containsExactlyInAnyOrderElementsOf(DAY_2);
    }

    @Test
    void aFeedOfFlagsIsRecalledAndRuns() throws Exception {
        open("flags");

        assertThat(command(0, "explain", feed, "P05", "--file", export("day2.csv"))
                        .printed())
                .contains("changed, would be sent");
        assertThat(run("day2.csv", "--key", "SKU", "--snapshot", "--ignore", "exported_at"))
                .containsExactlyInAnyOrderElementsOf(DAY_2);
    }

    @Test
    void aSnapshotThatAlwaysHasAMalformedRowGoesOn() throws Exception {
        open("broken");

        assertThat(run("broken2.csv")).containsExactly("default changed P05");
    }

    @Test
    void thatRowWithholdsNoDeleteButASecondOneDoes() throws Exception {
        open("broken");
        String export = Files.readString(Path.of(export("broken2.csv")));
        Path shorter = Files.writeString(folder.resolve("shorter.csv"), export.replaceFirst("P09,.*\n", ""));
        Path worse = Files.writeString(folder.resolve("worse.csv"), export.replaceFirst("P09,.*\nP10,.*\n", "P10\n"));

        assertThat(run(shorter.toString())).containsExactlyInAnyOrder("default changed P05", "default deleted P09");
        assertThat(run(worse.toString())).isEmpty();
    }

    @Test
    void aStoredReportIsListedAndReadWhole() throws Exception {
        open("broken");
        Tree stored = Deployment.parse(Released.read("reports/" + ledger + ".json"));

        Released.assertKept(Deployment.parse(command(0, "runs", feed, "--json").printed()), stored);
        Released.assertKept(
                Deployment.parse(command(0, "runs", feed, stored.text("run")).printed()), stored);
    }

    private void open(String name) throws Exception {
        Path file = Released.FOLDER.resolve("feeds/" + name + ".yaml");
        feed = Files.exists(file)
                ? Files.copy(file, folder.resolve(name + ".yaml")).toString()
                : name;
        if (ledger.equals("embedded")) {
            Path state = Files.createDirectory(folder.resolve("state"));
            Released.unpackLedger(name, state);
            ledgerOptions = List.of("--state", state.toString());
        } else {
            String table = EMULATORS.newTable();
            Released.loadItems(name, table);
            ledgerOptions = List.of("--table", table);
        }
    }

    private List<String> run(String export, String... flags) throws IOException {
        String out = out();
        var args = Stream.concat(Stream.of("run", feed, export(export), "--out", out), Stream.of(flags));
        command(0, args.toArray(String[]::new));
        return Released.delta(Files.readString(Path.of(out)).lines());
    }

    private String out() throws IOException {
        return Files.createTempFile(folder, "out", ".jsonl").toString();
    }

    private static String export(String name) {
        return Released.FOLDER.resolve("exports").resolve(name).toString();
    }

    private Output command(int status, String... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        var terminal = new Terminal(InputStream.nullInputStream(), out, new PrintStream(err, true, UTF_8), false);
        try (var context = new CommandContext(terminal, EMULATORS.environment())) {
            int exit = new Cli(context)
                    .run(Stream.concat(Stream.of(args), ledgerOptions.stream()).toArray(String[]::new));
            assertThat(exit).as(err.toString(UTF_8)).isEqualTo(status);
        }
        return new Output(out.toString(UTF_8), err.toString(UTF_8));
    }

    private record Output(String printed, String said) {}
}
