package dev.deltagate.system;

import static dev.deltagate.system.Deployment.EMULATORS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.emulators.Webhook;
import dev.deltagate.system.Template.Resource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Holds the template's policies to the requests that its functions were seen to make. */
class PermissionsTest {
    private static final List<Role> ROLES = new ArrayList<>();

    @BeforeAll
    static void watchTheFunctionsWork() throws Exception {
        String ownQueue = EMULATORS.newFifoQueue();
        String ownBucket = EMULATORS.newBucket();
        try (var target = new Webhook(Workload::target);
                var deployment = new Deployment(Map.of(
                        "FeedQueueArns",
                        Template.arn("sqs", ownQueue.replaceFirst(".*/", "")),
                        "SourceBucketArns",
                        "arn:aws:s3:::" + ownBucket + ",arn:aws:s3:::" + ownBucket + "/*",
                        "DeliveryUrl",
                        target.url(),
                        "DeliveryCredentialParameter",
                        "/targets/crm"))) {
            deployment.breakReads();
            var workload = new Workload(deployment);
            workload.pages(ownQueue);
            workload.aFileAndAHeldOneThatIsReleased();
            workload.aHandOverWithAFileBehindIt();
            workload.tasks(ownBucket);
            workload.deliveryToAFeedsOwnTarget();
            workload.delivery(target);
            workload.strayFiles();
            workload.aStoppedExecution();

            Template template = deployment.template;
            for (Resource function : template.resources(Template.FUNCTION)) {
                var needs = new HashSet<>(deployment.needs(function));
                needs.addAll(polling(template, function));
                ROLES.add(new Role(function, Grant.of(template, function), needs));
            }
            for (Resource machine : template.resources(Template.MACHINE)) {
                ROLES.add(new Role(machine, Grant.of(template, machine), tasks(machine)));
            }
        }
    }

    @ParameterizedTest
    @FieldSource("ROLES")
    void aPolicyAllowsAllThatItsHolderDid(Role role) {
        assertThat(role.needs()).isNotEmpty();
        assertThat(role.deniedWithout(null)).as("denied to " + role).isEmpty();
    }

    /** So removing any action from the template fails the test above. */
    @Test
    void everyActionInAPolicyIsNeeded() {
        assertThat(ROLES.stream().flatMap(role -> role.grants().stream()).distinct())
                .isNotEmpty()
                .filteredOn(grant -> ROLES.stream()
                        .allMatch(role -> role.deniedWithout(grant).isEmpty()))
                .as("granted and never used; remove it, or add its path to Workload")
                .isEmpty();
    }

    @Test
    void noPolicyNamesEveryActionOrResource() {
        assertThat(ROLES.stream().flatMap(role -> role.grants().stream())).allSatisfy(grant -> {
            assertThat(grant.action()).doesNotContain("*");
            assertThat(grant.resources()).isNotEmpty().noneMatch(resource -> resource.matches("\\*|(?:[^:]*:){5}\\*"));
        });
    }

    /** Lambda reads a function's queue under the function's role. */
    private static List<Permission> polling(Template template, Resource function) {
        return template.resources("AWS::Lambda::EventSourceMapping").stream()
                .filter(mapping -> mapping.property("FunctionName").text().equals(function.name()))
                .flatMap(mapping -> List.of("ReceiveMessage", "DeleteMessage", "GetQueueAttributes").stream()
                        .map(action -> new Permission(
                                "sqs:" + action,
                                mapping.property("EventSourceArn").text())))
                .toList();
    }

    private static Set<Permission> tasks(Resource machine) {
        return Set.copyOf(Deployment.parse(machine.definition())
                .walk()
                .filter(state -> state.text("Type").equals("Task"))
                .map(state -> new Permission("lambda:InvokeFunction", state.text("Resource")))
                .toList());
    }

    private record Role(Resource holder, List<Grant> grants, Set<Permission> needs) {
        List<Permission> deniedWithout(Grant removed) {
            return needs.stream()
                    .filter(needed ->
                            grants.stream().noneMatch(grant -> !grant.equals(removed) && grant.covers(needed)))
                    .toList();
        }

        @Override
        public String toString() {
            return holder.id();
        }
    }
}
