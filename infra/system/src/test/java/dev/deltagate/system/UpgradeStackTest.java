package dev.deltagate.system;

import static dev.deltagate.system.Deployment.EMULATORS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.emulators.Webhook;
import dev.deltagate.functions.files.UploadHandler;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Today's functions take up the work that the first release left unfinished in a stack. */
class UpgradeStackTest {
    private static Webhook target;
    private static Deployment deployment;

    @BeforeAll
    static void deploy() {
        target = new Webhook(request -> Webhook.status(200));
        deployment = new Deployment(Map.of("DeliveryUrl", target.url()));
    }

    @AfterAll
    static void stop() throws Exception {
        deployment.close();
        target.close();
    }

    /** The token is for P05 as it is on day 2. */
    @Test
    void aTokenCommitsItsFingerprintAndFields() {
        Released.restore("pages", deployment);
        String day2 = Released.read("exports/day2.csv");

        Tree answer = deployment.api(
                "POST",
                "/feeds/pages/commit",
                Map.of("tokens", List.of(Released.read("token.txt").strip())));

        assertThat(answer.textMembers()).containsEntry("committed", "1").containsEntry("superseded", "0");
        deployment.api("POST", "/feeds/pages/records", day2);
        assertThat(sent())
                .containsExactlyInAnyOrder(
                        "default changed P10 [Name]",
                        "default changed P12 [Email, Price, Since]",
                        "default changed P20 [Depot, Bay]",
                        "default new P31");
        deployment.api("POST", "/feeds/pages/records", day2.replace(",6.00,", ",7.00,"));
        assertThat(sent()).containsExactly("default changed P05 [Price]");
    }

    @Test
    void aSweepRunsAWaitingUpload() {
        Released.restore("waiting", deployment);

        sweep();

        assertThat(sent()).containsExactlyInAnyOrderElementsOf(UpgradeLedgerTest.DAY_2);
        assertThat(statuses("waiting")).containsExactly("applied", "applied");
        sweep();
        assertThat(sent()).isEmpty();
    }

    @Test
    void aSweepHandsACrashedUploadToTheStateMachine() {
        Released.restore("crashed", deployment);
        int executions = deployment.workflows.executions().size();
        // The crash left P31 in doubt, so the target may have it.
        var expected = new ArrayList<>(UpgradeLedgerTest.DAY_2);
        expected.replaceAll(it -> it.replace("new P31", "changed P31"));

        sweep();

        assertThat(sent()).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(statuses("crashed")).containsExactly("applied", "applied");
        assertThat(deployment.workflows.executions()).hasSize(executions + 1);
    }

    @Test
    void aHeldUploadKeepsItsReportAndIsSentOnlyOnRelease() {
        Released.restore("held", deployment);
        Tree stored = Deployment.parse(Released.read("reports/held.json"));
        String path = "/feeds/held/runs/" + stored.text("run");

        sweep();
        assertThat(sent()).isEmpty();
        Released.assertKept(deployment.api("GET", path, ""), stored);

        deployment.api("POST", "/feeds/held/release", Map.of("run", stored.text("run")));
        assertThat(sent())
                .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(11, 22)
                        .mapToObj(row -> "default deleted P" + row)
                        .toList());
        assertThat(deployment.api("GET", path, "").text("status")).isEqualTo("applied");
    }

    @Test
    void aQueuedMessageIsDeliveredWhole() {
        String body = Released.read("message.json").strip();
        String queue = deployment.stack.changeQueue();
        EMULATORS
                .sqs()
                .sendMessage(it -> it.queueUrl(queue)
                        .messageBody(body)
                        .messageGroupId("P01")
                        .messageDeduplicationId("P01"));

        assertThat(new Workload(deployment).deliver().getBatchItemFailures()).isEmpty();
        assertThat(target.accepted()).containsExactly(body);
    }

    private static void sweep() {
        deployment.invoke(UploadHandler.class, Map.of("sweep", true));
    }

    private static List<String> statuses(String feed) {
        return deployment.api("GET", "/feeds/" + feed + "/runs", "").at("runs").items().stream()
                .map(run -> run.text("status"))
                .toList();
    }

    private static List<String> sent() {
        return Released.delta(EMULATORS.drain(deployment.stack.changeQueue()).stream());
    }
}
