package dev.deltagate.aws;

import dev.deltagate.aws.s3.S3Spool;
import dev.deltagate.aws.s3.S3Uri;
import dev.deltagate.core.base.DeltagateException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A deployment's resources, and the layout of its data bucket. A function is told only of those it uses, so asking for
 * a missing one, and not its absence, is the {@code SETUP} error.
 */
public final class Stack {
    private final Map<Resource, String> values = new EnumMap<>(Resource.class);
    private final Function<Resource, String> naming;
    private final String source;

    private Stack(Map<String, String> given, Function<Resource, String> naming, String source) {
        this.naming = naming;
        this.source = source;
        for (Resource resource : Resource.values()) {
            String value = given.get(naming.apply(resource));
            if (value != null && !value.isBlank()) {
                values.put(resource, value);
            }
        }
    }

    /** From the variables {@code DELTAGATE_TABLE}, {@code DELTAGATE_INBOX} and so on. */
    public static Stack fromEnvironment(Map<String, String> variables) {
        return new Stack(variables, resource -> "DELTAGATE_" + resource.name(), "environment variable");
    }

    /** From a CloudFormation stack's outputs, by key. */
    public static Stack fromOutputs(Map<String, String> outputs) {
        return new Stack(outputs, resource -> resource.output, "stack output");
    }

    public String table() {
        return required(Resource.TABLE);
    }

    public String inboxBucket() {
        return required(Resource.INBOX);
    }

    public String dataBucket() {
        return required(Resource.DATA);
    }

    /** A URL. */
    public String changeQueue() {
        return required(Resource.QUEUE);
    }

    /** A URL. */
    public String deadLetterQueue() {
        return required(Resource.DEAD_LETTERS);
    }

    /** An ARN. */
    public Optional<String> stateMachine() {
        return Optional.ofNullable(values.get(Resource.STATE_MACHINE));
    }

    public Optional<String> fileFunction() {
        return Optional.ofNullable(values.get(Resource.FILE_FUNCTION));
    }

    public S3Uri feeds() {
        return new S3Uri(dataBucket(), "feeds/");
    }

    /** The folder of a run's report, duplicates and rejects. */
    public S3Uri reports(String feed, String run) {
        return new S3Uri(dataBucket(), "reports/" + feed + "/" + run + "/");
    }

    public S3Uri payloads() {
        return new S3Uri(dataBucket(), "payloads/");
    }

    /** The folder for a run's {@link S3Spool}. */
    public S3Uri spool(String feed, String run) {
        return new S3Uri(dataBucket(), "spool/" + feed + "/" + run + "/");
    }

    private String required(Resource resource) {
        String value = values.get(resource);
        if (value == null) {
            throw DeltagateException.setup("the " + source + " " + naming.apply(resource)
                    + " is missing; a stack deployed from deltagate's template.yaml has it");
        }
        return value;
    }

    /** Named as its environment variable ends. */
    private enum Resource {
        TABLE("Table"),
        INBOX("InboxBucket"),
        DATA("DataBucket"),
        QUEUE("ChangeQueue"),
        DEAD_LETTERS("DeadLetterQueue"),
        STATE_MACHINE("StateMachine"),
        FILE_FUNCTION("FileFunction");

        private final String output;

        Resource(String output) {
            this.output = output;
        }
    }
}
