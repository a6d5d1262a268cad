package dev.deltagate.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import dev.deltagate.api.Api;
import dev.deltagate.api.Routes;
import dev.deltagate.aws.Stack;
import dev.deltagate.aws.dynamodb.Attributes;
import dev.deltagate.functions.api.ApiHandler;
import dev.deltagate.functions.common.Metric;
import dev.deltagate.functions.common.RunMetrics;
import dev.deltagate.functions.delivery.DeliveryHandler;
import dev.deltagate.functions.files.UploadHandler;
import dev.deltagate.system.Template.Resource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** template.yaml agrees with the code, and keeps its data safe. */
class TemplateTest {
    private static final Template TEMPLATE = Template.delivering();
    private static final List<Resource> FUNCTIONS = TEMPLATE.resources(Template.FUNCTION);
    private static final Pattern SEARCH =
            Pattern.compile("SEARCH\\('\\{(.*?),(.*?)} stack=\"(.*?)\" MetricName=\"(.*?)\"'.*");

    /** What {@link Stack} gives for each variable. */
    private static final Map<String, Function<Stack, String>> RESOURCES = Map.of(
            "DELTAGATE_TABLE", Stack::table,
            "DELTAGATE_INBOX", Stack::inboxBucket,
            "DELTAGATE_DATA", Stack::dataBucket,
            "DELTAGATE_QUEUE", Stack::changeQueue,
            "DELTAGATE_DEAD_LETTERS", Stack::deadLetterQueue,
            "DELTAGATE_STATE_MACHINE", stack -> stack.stateMachine().orElseThrow(),
            "DELTAGATE_FILE_FUNCTION", stack -> stack.fileFunction().orElseThrow());

    @ParameterizedTest
    @FieldSource("FUNCTIONS")
    void lambdaCanStartTheHandler(Resource function) throws ReflectiveOperationException {
        Class<?> handler = Class.forName(function.handlerClass());

        assertThat(handler).isPublic();
        assertThat(handler.getConstructors()).anyMatch(constructor -> constructor.getParameterCount() == 0);
        assertThat(handler.getInterfaces()).containsAnyOf(RequestHandler.class, RequestStreamHandler.class);
        assertThat(function.property("Handler").text()).isIn(handler.getName(), handler.getName() + "::handleRequest");
    }

    @ParameterizedTest
    @FieldSource("FUNCTIONS")
    void aFunctionsVariablesNameWhatTheOutputsDo(Resource function) throws IOException {
        Map<String, String> variables = function.variables();
        Stack outputs = Stack.fromOutputs(TEMPLATE.outputs());
        String source = productSource();

        assertThat(variables)
                .containsEntry("AWS_EMF_ENVIRONMENT", "Lambda")
                .containsEntry("DELTAGATE_STACK", TEMPLATE.stack);
        for (String name : variables.keySet()) {
            if (RESOURCES.containsKey(name)) {
                assertThat(RESOURCES.get(name).apply(Stack.fromEnvironment(variables)))
                        .as(name)
                        .isEqualTo(RESOURCES.get(name).apply(outputs));
            } else if (name.startsWith("DELTAGATE")) {
                assertThat(source.contains('"' + name + '"'))
                        .as("the code reads " + name)
                        .isTrue();
            }
        }
    }

    @Test
    void theOutputsNameTheStacksOwnResources() {
        Stack stack = Stack.fromOutputs(TEMPLATE.outputs());

        assertThat(names(Template.TABLE)).containsExactly(stack.table());
        assertThat(names(Template.BUCKET)).containsExactly(stack.inboxBucket(), stack.dataBucket());
        assertThat(names(Template.QUEUE)).contains(last(stack.changeQueue()), last(stack.deadLetterQueue()));
        assertThat(stack.changeQueue()).endsWith(".fifo").isNotEqualTo(stack.deadLetterQueue());
        assertThat(stack.fileFunction())
                .contains(TEMPLATE.function(UploadHandler.class).name());
        assertThat(stack.stateMachine())
                .contains(Template.arn(
                        "states", "stateMachine:" + names(Template.MACHINE).get(0)));
    }

    @Test
    void eitherParameterAddsTheDeliveryFunction() {
        int without = new Template(Map.of()).resources(Template.FUNCTION).size();

        assertThat(FUNCTIONS).hasSize(without + 1);
        assertThat(new Template(Map.of("DeliverToTargets", "true"))
                        .function(DeliveryHandler.class)
                        .variables())
                .containsEntry("DELTAGATE_DELIVERY_URL", "");
    }

    @Test
    void theInboxAndAScheduleInvokeTheFileFunction() {
        var events = TEMPLATE.function(UploadHandler.class)
                .property("Events")
                .members()
                .values();

        assertThat(events.stream().map(event -> event.text("Type") + " " + event.text("Properties.Bucket")))
                .containsExactlyInAnyOrder("S3 " + TEMPLATE.outputs().get("InboxBucket"), "Schedule ");
    }

    @Test
    void everyRouteReachesTheApiFunctionAndNeedsIam() {
        Resource function = TEMPLATE.function(ApiHandler.class);
        Resource gateway = TEMPLATE.resources("AWS::Serverless::HttpApi").get(0);
        List<Tree> events = function.property("Events").members().values().stream()
                .filter(event -> event.text("Type").equals("HttpApi"))
                .map(event -> event.at("Properties"))
                .toList();
        List<String> patterns = events.stream()
                .map(event -> event.text("Method").toUpperCase(Locale.ROOT).replace("ANY", "[A-Z]+") + " "
                        + event.text("Path").replaceAll("\\{\\w+\\+}", ".+").replaceAll("\\{\\w+}", "[^/]+"))
                .toList();

        assertThat(Routes.samples()).allMatch(route -> patterns.stream().anyMatch(route::matches));
        assertThat(patterns).allMatch(pattern -> Routes.samples().stream().anyMatch(route -> route.matches(pattern)));
        assertThat(events)
                .allMatch(event -> event.text("ApiId").equals(gateway.name())
                        && !event.at("Auth").present());
        assertThat(gateway.property("Auth.DefaultAuthorizer").text()).isEqualTo("AWS_IAM");
        assertThat(1000 * Long.parseLong(function.property("Timeout").text())).isBetween(Api.PATIENCE_MILLIS, 29_999L);
        assertThat(function.property("SnapStart.ApplyOn").text()).isEqualTo("PublishedVersions");
        assertThat(function.property("AutoPublishAlias").present()).isTrue();
    }

    @Test
    void aDailyPingKeepsTheApisSnapshot() {
        Tree ping = TEMPLATE.function(ApiHandler.class).property("Events.Ping");

        assertThat(ping.text("Type")).isEqualTo("Schedule");
        assertThat(ping.text("Properties.Schedule")).isEqualTo("rate(1 day)");
        assertThat(ping.text("Properties.Input"))
                .isEqualTo(Template.read("events/api-ping.json").strip());
    }

    @Test
    void alarmsWatchMetricsThatTheCodeEmits() {
        List<Resource> alarms = TEMPLATE.resources("AWS::CloudWatch::Alarm");
        List<String> watched = alarms.stream()
                .filter(alarm -> !alarm.property("Namespace").text().startsWith("AWS/"))
                .map(alarm -> {
                    var dimensions = new HashMap<String, String>();
                    alarm.property("Dimensions")
                            .items()
                            .forEach(it -> dimensions.put(it.text("Name"), it.text("Value")));
                    return series(
                            alarm.property("Namespace").text(),
                            alarm.property("MetricName").text(),
                            dimensions.keySet().stream().toList(),
                            dimensions.get("stack"));
                })
                .toList();

        assertThat(watched).isSubsetOf(emitted());
        assertThat(alarms.stream().map(alarm -> alarm.property("MetricName").text()))
                .contains(Metric.HELD.toString(), Metric.FAILED.toString(), Metric.WITHHELD_DELETES.toString());
        assertThat(alarms)
                .allMatch(alarm -> alarm.property("AlarmActions")
                        .texts()
                        .contains(TEMPLATE.outputs().get("AlarmTopic")));
    }

    @Test
    void theDashboardShowsEveryMetricByFeed() {
        String body = TEMPLATE.resources("AWS::CloudWatch::Dashboard")
                .get(0)
                .property("DashboardBody")
                .text();
        List<String> shown = Deployment.parse(body)
                .walk()
                .filter(part -> part.at("expression").present())
                .map(part -> {
                    var search = SEARCH.matcher(part.text("expression"));
                    assertThat(search.matches()).as(part.text()).isTrue();
                    return series(
                            search.group(1),
                            search.group(4),
                            List.of(search.group(2).split(",")),
                            search.group(3));
                })
                .toList();

        assertThat(shown)
                .hasSameElementsAs(
                        emitted().stream().filter(it -> it.contains("feed")).toList());
    }

    @Test
    void stateIsRetainedAndEncrypted() {
        Map<String, String> switches = Map.of(
                Template.TABLE, "SSESpecification.SSEEnabled",
                Template.QUEUE, "SqsManagedSseEnabled",
                Template.BUCKET, "BucketEncryption.ServerSideEncryptionConfiguration");

        switches.forEach((type, encryption) -> assertThat(TEMPLATE.resources(type))
                .isNotEmpty()
                .allSatisfy(resource -> {
                    assertThat(resource.body().text("DeletionPolicy")).startsWith("Retain");
                    assertThat(resource.body().text("UpdateReplacePolicy")).isEqualTo("Retain");
                    assertThat(resource.property(encryption).text()).matches("true|.*SSEAlgorithm.*");
                }));
    }

    @Test
    void onlyWhatTheCodeMeansToExpireDoes() {
        Stack stack = Stack.fromOutputs(TEMPLATE.outputs());
        List<String> expiring = TEMPLATE.resources(Template.BUCKET).stream()
                .flatMap(bucket -> bucket.property("LifecycleConfiguration.Rules").items().stream()
                        .filter(rule -> rule.at("ExpirationInDays").present())
                        .map(rule -> "s3://" + bucket.name() + "/" + rule.text("Prefix")))
                .toList();

        assertThat(expiring)
                .containsExactlyInAnyOrder(
                        stack.payloads().toString(),
                        stack.spool("feed", "run").toString().replace("feed/run/", ""));
        assertThat(TEMPLATE.resources(Template.TABLE)
                        .get(0)
                        .property("TimeToLiveSpecification")
                        .textMembers())
                .isEqualTo(Map.of("AttributeName", Attributes.TTL, "Enabled", "true"));
    }

    @Test
    void bucketsArePrivateAndVersioned() {
        assertThat(TEMPLATE.resources(Template.BUCKET)).allSatisfy(bucket -> {
            assertThat(bucket.property("PublicAccessBlockConfiguration")
                            .textMembers()
                            .values())
                    .containsExactly("true", "true", "true", "true");
            assertThat(bucket.property("VersioningConfiguration.Status").text()).isEqualTo("Enabled");
        });
        assertThat(Stream.of("AWS::S3::BucketPolicy", "AWS::SQS::QueuePolicy", "AWS::SNS::TopicPolicy")
                        .flatMap(type -> TEMPLATE.resources(type).stream())
                        .flatMap(policy -> policy.property("PolicyDocument.Statement").items().stream()))
                .noneMatch(it -> it.text("Effect").equals("Allow")
                        && it.text("Principal").contains("*"));
    }

    /** Each series that a function's log would make in CloudWatch. */
    private static Set<String> emitted() {
        var values = new HashMap<Metric, Integer>();
        Stream.of(Metric.values()).forEach(metric -> values.put(metric, 1));
        PrintStream out = System.out;
        var log = new ByteArrayOutputStream();
        System.setOut(new PrintStream(log, true, UTF_8));
        try {
            new RunMetrics(TEMPLATE.stack).emit("products", values);
        } finally {
            System.setOut(out);
        }
        Tree line = Deployment.parse(log.toString(UTF_8)
                .lines()
                .filter(it -> it.contains("_aws"))
                .findFirst()
                .orElseThrow());
        var all = new TreeSet<String>();
        for (Tree directive : line.at("_aws.CloudWatchMetrics").items()) {
            for (Tree metric : directive.at("Metrics").items()) {
                directive
                        .at("Dimensions")
                        .items()
                        .forEach(dimensions -> all.add(series(
                                directive.text("Namespace"),
                                metric.text("Name"),
                                dimensions.texts(),
                                line.text("stack"))));
            }
        }
        return all;
    }

    private static String series(String namespace, String metric, List<String> dimensions, String stack) {
        return namespace + " " + metric + " by " + new TreeSet<>(dimensions) + " of " + stack;
    }

    private static String productSource() throws IOException {
        var source = new StringBuilder();
        for (String folder : List.of("shared", "functions")) {
            try (Stream<Path> files = Files.walk(Template.ROOT.resolve(folder))) {
                for (Path file : files.filter(it -> it.toString().matches(".*src.main.*\\.java"))
                        .toList()) {
                    source.append(Files.readString(file));
                }
            }
        }
        return source.toString();
    }

    private static List<String> names(String type) {
        return TEMPLATE.resources(type).stream().map(Resource::name).toList();
    }

    private static String last(String url) {
        return url.replaceFirst(".*/", "");
    }
}
