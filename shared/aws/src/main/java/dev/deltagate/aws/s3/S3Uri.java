package dev.deltagate.aws.s3;

import dev.deltagate.core.base.DeltagateException;

/** An object, or a prefix of objects. The key is literal, as in the AWS CLI: nothing in it is percent-encoded. */
public record S3Uri(String bucket, String key) {
    private static final String SCHEME = "s3://";

    public static boolean isS3(String text) {
        return text.startsWith(SCHEME);
    }

    /** Throws {@code INPUT} unless the text is {@code s3://bucket} or {@code s3://bucket/key}. */
    public static S3Uri parse(String text) {
        if (!text.matches("(?s)s3://[A-Za-z0-9._-]{3,255}(/.*)?")) {
            throw DeltagateException.input("\"" + text + "\" is not of the form s3://bucket/key");
        }
        String[] parts = text.substring(SCHEME.length()).split("/", 2);
        return new S3Uri(parts[0], parts.length == 1 ? "" : parts[1]);
    }

    /** What lies under this prefix, taken as a folder. */
    public S3Uri resolve(String path) {
        return new S3Uri(bucket, key.isEmpty() || key.endsWith("/") ? key + path : key + "/" + path);
    }

    @Override
    public String toString() {
        return SCHEME + bucket + "/" + key;
    }
}
