package dev.deltagate.aws.dynamodb;

/** Shows the package's own name for the expiry attribute to the template's test. */
public final class Attributes {
    public static final String TTL = DynamoItems.TTL;

    private Attributes() {}
}
