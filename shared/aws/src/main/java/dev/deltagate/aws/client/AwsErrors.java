package dev.deltagate.aws.client;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Objects;
import javax.net.ssl.SSLException;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.ApiCallTimeoutException;
import software.amazon.awssdk.core.exception.SdkException;

/**
 * Turns the SDK's exceptions into messages for the user. Services quote keys and bodies in theirs, so neither the text
 * nor the exception itself is passed on, except where it is known to be about permissions or the network.
 */
public final class AwsErrors {
    private static final String MISSING = "ResourceNotFoundException|QueueDoesNotExist|NoSuchBucket|InvalidBucketName"
            + "|AWS.SimpleQueueService.NonExistentQueue|InvalidAddress|StateMachineDoesNotExist";
    private static final String BAD_CREDENTIALS = "ExpiredToken(Exception)?|SignatureDoesNotMatch"
            + "|Invalid(AccessKeyId|ClientTokenId|Security|SignatureException|Token)|UnrecognizedClientException";

    private AwsErrors() {}

    /** For a client that could not be built, which the SDK reports with exceptions of many kinds. */
    static DeltagateException unbuilt(RuntimeException failure) {
        return DeltagateException.setup(
                Objects.toString(failure.getMessage(), "").contains("Unable to load region")
                        ? "no AWS region is set; set AWS_REGION, or AWS_PROFILE to a profile with one"
                        : "the AWS settings cannot be used (" + failure.getMessage()
                                + "); check the AWS_ variables and the profile. An endpoint starts with http:// or https://");
    }

    /** {@code resource} says what the request was about, such as "table orders". */
    public static DeltagateException translate(String resource, SdkException failure) {
        return failure instanceof AwsServiceException answer
                ? refused(resource, answer)
                : unanswered(resource, failure);
    }

    /** The service's name for the error, or its HTTP status if it gave none. */
    public static String code(AwsServiceException answer) {
        var details = answer.awsErrorDetails();
        return details == null || details.errorCode() == null ? "HTTP " + answer.statusCode() : details.errorCode();
    }

    public static boolean throttled(SdkException failure) {
        return failure instanceof AwsServiceException answer
                && (answer.isThrottlingException() || throttled(code(answer)));
    }

    public static boolean throttled(String code) {
        return code.contains("Throttl");
    }

    /** Whether the code blames a permission or an encryption key, and not what was sent. */
    public static boolean denied(String code) {
        return !throttled(code)
                && (code.contains("AccessDenied")
                        || code.toLowerCase(Locale.ROOT).startsWith("kms"));
    }

    private static DeltagateException refused(String resource, AwsServiceException answer) {
        String code = code(answer);
        String said = answer.awsErrorDetails() == null
                ? ""
                : Objects.toString(answer.awsErrorDetails().errorMessage(), "");
        if (code.matches(MISSING)) {
            return DeltagateException.setup((code.contains("Bucket") ? "the bucket of " : "") + resource
                    + " does not exist; check its name, the region (AWS_REGION) and the account");
        }
        if (code.matches(BAD_CREDENTIALS)) {
            return DeltagateException.setup("AWS refused the credentials for " + resource + " (" + code
                    + "); renew them, and check this machine's clock");
        }
        if (denied(code) || (answer.statusCode() == 403 && !throttled(answer))) {
            return DeltagateException.setup("access to " + resource + " was denied (" + code
                    + (denied(code) && !said.isEmpty() ? ": " + said : "") + "); grant the permission to this role");
        }
        if (code.equals("ValidationException") && said.matches("(?is).*(schema|the key|for key|keys was).*")) {
            return DeltagateException.setup(resource + " cannot be a ledger: it needs a partition key"
                    + " \"pk\" and a sort key \"sk\", both strings");
        }
        if (answer.statusCode() == 301 || code.equals("AuthorizationHeaderMalformed")) {
            return DeltagateException.setup(resource + " is in another region; set AWS_REGION to that one");
        }
        return aboutObject(resource, code, answer);
    }

    private static DeltagateException aboutObject(String resource, String code, AwsServiceException answer) {
        return switch (code) {
            case "NoSuchKey", "NoSuchVersion" -> DeltagateException.notFound(resource + " does not exist");
            case "PreconditionFailed" ->
                DeltagateException.plain(
                        Kind.CONFLICT,
                        resource + " was overwritten before it could be read to its end; run the new file, and turn"
                                + " on the bucket's versioning");
            case "InvalidObjectState" -> DeltagateException.input(resource + " is archived; restore it first");
            case "EntityTooLarge" -> DeltagateException.limit(resource + " would be over 5 GB; split the input");
            default ->
                DeltagateException.unavailable(
                        "a request to " + resource + " failed (" + code + ", request id " + answer.requestId()
                                + "); it is safe to try again",
                        null);
        };
    }

    private static DeltagateException unanswered(String resource, SdkException failure) {
        String said = Objects.toString(failure.getMessage(), "");
        if (said.contains("Unable to load credentials")) {
            return DeltagateException.setup("no usable AWS credentials were found; set AWS_PROFILE and sign in, or set"
                    + " AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY");
        }
        Throwable root = failure;
        while (root.getCause() != null && !(root instanceof DeltagateException)) {
            root = root.getCause();
        }
        // Such as a local disk that failed while an upload read from it.
        return root instanceof DeltagateException own
                ? own
                : DeltagateException.unavailable(
                        "no answer from " + resource + " (" + describe(root) + "); it is safe to try again", null);
    }

    public static String describe(Throwable failure) {
        boolean quotable = failure instanceof SocketException
                || failure instanceof UnknownHostException
                || failure instanceof InterruptedIOException
                || failure instanceof SSLException
                || failure instanceof ApiCallTimeoutException;
        return failure.getClass().getSimpleName() + (quotable ? ": " + failure.getMessage() : "");
    }
}
