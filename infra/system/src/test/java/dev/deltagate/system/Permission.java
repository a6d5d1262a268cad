package dev.deltagate.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.base.Json;
import dev.deltagate.emulators.Call;
import dev.deltagate.emulators.Reply;
import dev.deltagate.emulators.Workflows;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An IAM action on a resource's ARN, and for DynamoDB the partition key. */
record Permission(String action, String resource, String partition) {
    private static final Pattern DELETED = Pattern.compile("<Key>(.*?)</Key>(<VersionId>)?");

    Permission(String action, String resource) {
        this(action, resource, "");
    }

    /** What AWS would ask of the caller. The service is named as it ends {@code AWS_ENDPOINT_URL_}. */
    static List<Permission> neededFor(String service, Call call, Reply reply) {
        if (service.equals("S3")) {
            return s3(call, reply);
        }
        if (service.equals("LAMBDA")) {
            String function = URLDecoder.decode(call.path().split("/")[3], UTF_8);
            return List.of(new Permission(
                    "lambda:InvokeFunction", function.startsWith("arn:") ? function : Workflows.functionArn(function)));
        }
        var request = new Tree(Json.readMap(call.text()));
        return switch (service) {
            case "DYNAMODB" -> dynamo(call, request);
            // A batch needs the single action's permission.
            case "SQS" ->
                List.of(new Permission(
                        "sqs:" + call.action().replaceFirst("Batch$", ""),
                        Template.arn("sqs", request.text("QueueUrl").replaceFirst(".*/", ""))));
            case "SFN" ->
                List.of(new Permission(
                        "states:" + call.action(), request.text("stateMachineArn") + request.text("executionArn")));
            case "SSM" ->
                List.of(new Permission(
                        "ssm:" + call.action(),
                        Template.arn("ssm", "parameter/" + request.text("Name").replaceFirst("^/", ""))));
            default -> throw new IllegalArgumentException(service);
        };
    }

    private static List<Permission> s3(Call call, Reply reply) {
        URI uri = URI.create(call.path());
        String target = "arn:aws:s3:::" + uri.getPath().substring(1);
        String bucket = target.replaceFirst("/.*", "");
        String query = "&" + Objects.requireNonNullElse(uri.getRawQuery(), "");
        String version = query.contains("&versionId=") ? "Version" : "";
        var needed = new ArrayList<Permission>();
        switch (call.action()) {
            case "GetObject", "HeadObject" -> {
                needed.add(new Permission("s3:GetObject" + version, target));
                // Without this, S3 answers 403 for an object that is not there.
                if (reply.status() == 404) {
                    needed.add(new Permission("s3:ListBucket", bucket));
                }
            }
            case "ListObjects" ->
                needed.add(new Permission(
                        query.contains("&versions") ? "s3:ListBucketVersions" : "s3:ListBucket", bucket));
            // S3's reference asks for DeleteObject even where each object has a version.
            case "DeleteObjects" ->
                DELETED.matcher(call.text()).results().forEach(object -> {
                    String arn = bucket + "/" + object.group(1);
                    needed.add(new Permission("s3:DeleteObject", arn));
                    if (object.group(2) != null) {
                        needed.add(new Permission("s3:DeleteObjectVersion", arn));
                    }
                });
            default -> needed.add(new Permission("s3:" + call.action() + version, target));
        }
        return needed;
    }

    private static List<Permission> dynamo(Call call, Tree request) {
        String table = request.text("TableName")
                + String.join(",", request.at("RequestItems").members().keySet());
        List<String> keys = request.walk()
                .map(part -> part.text("pk.S") + part.text(":partition.S"))
                .filter(key -> !key.isEmpty())
                .toList();
        return (keys.isEmpty() ? Stream.of("") : keys.stream())
                .map(key ->
                        new Permission("dynamodb:" + call.action(), Template.arn("dynamodb", "table/" + table), key))
                .toList();
    }
}
