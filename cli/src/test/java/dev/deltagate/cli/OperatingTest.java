package dev.deltagate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.cli.command.Exit;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.report.Status;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The commands around {@code run}, on the embedded ledger. */
class OperatingTest extends Workspace {
    private String feed;
    private String export;

    @BeforeEach
    void runOnce() {
        feed = file("items.yaml", SNAPSHOT + "track-fields: true\n");
        export = file("export.csv", "sku,qty\nA,1\n@B,1\nC,3\n");
        cli("run", feed, export, "--baseline").expect(0);
    }

    @Test
    void initProposesAFeedThatRuns() {
        String proposed = file("proposed.yaml", cli("init", export).expect(0).out());
        assertThat(cli("validate", proposed).expect(0).out()).contains("is valid");
        assertThat(cli("run", proposed, export).sent()).containsExactly("new @B", "new A", "new C");
        cli("validate", file("wrong.yaml", "snapshot: maybe")).refused(2, "snapshot");
    }

    @Test
    void theEmptyFileThatAFailedInitLeavesIsNoFeed() {
        cli("run", file("left.yaml", ""), export).refused(2, "the feed file is empty");
    }

    @Test
    void explainsAKeyWithAndWithoutAFile() {
        assertThat(cli("explain", feed, "A").expect(0).out()).contains("sku=A", "ledger: stored", "fingerprint: ");
        assertThat(cli("explain", feed, "Z", "--json").out()).contains("\"state\":\"absent\"");
        String next = file("next.csv", "sku,qty\nA,1\n@B,2\n");
        assertThat(cli("explain", feed, "A", "--file", next).out()).contains("line 2: unchanged, would not be sent");
        assertThat(cli("explain", feed, "@B", "--file", next).out()).contains("line 3: changed, would be sent", "qty");
        assertThat(cli("explain", feed, "C", "--file", next).out()).contains("deleted, would be sent");
    }

    @Test
    void resendsKeysAFileOfKeysOrAll() {
        cli("resend", feed, "A", "gone").expect(0);
        assertThat(cli("run", feed, export).sent()).containsExactly("changed A", "deleted gone");

        assertThat(cli("resend", feed, "--keys", file("keys", "\ufeff@B\r\n\r\nC\r\nC"))
                        .expect(0)
                        .err())
                .contains("2 keys");
        assertThat(cli("run", feed, export).sent()).containsExactly("changed @B", "changed C");

        cli("resend", feed, "--all").expect(0);
        assertThat(cli("run", feed, export).sent()).hasSize(3);
    }

    @Test
    void resendRefusesWhatWouldMissItsMark() {
        cli("resend", feed).refused(2, "--all");
        cli("resend", feed, "A", "--all").refused(2, "either");
        cli("resend", feed, "A", "--state", path("elsewhere")).refused(2, "has no ledger");
        assertThat(folder.resolve("elsewhere")).doesNotExist();

        String views = file("views.yaml", "views: {one: {key: [sku]}, two: {key: [sku, qty]}}");
        cli("run", views, export).expect(0);
        cli("resend", views, "A").refused(2, "--view: one, two");
        piping("A,1\nC\n", "resend", views, "--view", "two", "--keys", "-").refused(2, "line 2");
        cli("resend", views, "A,1", "--view", "two").expect(0);
        assertThat(cli("run", views, export).sent()).containsExactly("changed A,1");
    }

    @Test
    void listsRunsAndPrintsAReport() {
        cli("run", feed, file("empty.csv", "sku,qty\n")).expect(Exit.HELD);
        List<String> lines = cli("runs", feed).expect(0).out().lines().toList();
        assertThat(lines).hasSize(3);
        assertThat(lines.get(1)).contains("held", "the snapshot is empty");
        assertThat(lines.get(2)).contains("applied (baseline)");

        String id = lines.get(1).split(" ")[0];
        assertThat(Report.fromJson(cli("runs", feed, id).out()).status()).isEqualTo(Status.HELD);
        cli("runs", feed, "nothing").refused(2, "no such run");
        cli("release", feed, id).refused(2, "empty.csv again with --force");
    }

    @Test
    void releaseAcceptsNewSettings() {
        file("items.yaml", SNAPSHOT + "ignore: [qty]\n");
        cli("run", feed, export).expect(Exit.HELD);
        assertThat(cli("release", feed).expect(0).err()).contains("accepted the new settings");
        assertThat(cli("run", feed, export).sent()).hasSize(3);
    }

    @Test
    void everyCommandHasHelpWithExamplesAndCompletion() {
        String help = cli("--help").expect(0).out();
        String completion = cli("completion").expect(0).out();
        for (String command : Cli.parser().getSubcommands().keySet()) {
            assertThat(help).contains("  " + command + " ");
            assertThat(completion).contains("_picocli_deltagate_" + command.replace("-", ""));
            assertThat(cli(command, "--help").expect(0).out()).contains("Examples:");
        }
        assertThat(cli("--version").expect(0).out()).startsWith("deltagate ");
        assertThat(cli().expect(2).err()).isEqualTo(help);
        assertThat(cli("explian").expect(2).err()).contains("explain");
    }
}
