package dev.deltagate.aws.s3;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.client.AwsErrors;
import dev.deltagate.core.base.DeltagateException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.utils.IoUtils;

/**
 * One version of an object, picked up where it stopped whenever the connection breaks. It never ends early, since a
 * snapshot cut short would delete the rest. It fails with {@code UNAVAILABLE} rather than {@link IOException}, which a
 * reader might blame on the file.
 */
public final class S3Stream extends InputStream {
    private static final int BREAKS_WITHOUT_PROGRESS = 5;

    private final AwsClients aws;
    private final S3Uri object;
    private final S3Objects.Info info;
    private ResponseInputStream<GetObjectResponse> body;
    private long position;
    private boolean closed;

    S3Stream(AwsClients aws, S3Uri object, @Nullable String versionId, @Nullable String etag) {
        this.aws = aws;
        this.object = object;
        this.body = request(versionId, etag);
        GetObjectResponse first = body.response();
        this.info = new S3Objects.Info(
                object, first.versionId(), first.eTag(), first.contentLength(), first.lastModified());
    }

    public S3Objects.Info info() {
        return info;
    }

    /** The whole object, unless it is larger than this. */
    public Optional<byte[]> readAndClose(long mostBytes) {
        try (this) {
            return info.size() > mostBytes ? Optional.empty() : Optional.of(readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) {
        for (int breaks = 1; ; breaks++) {
            String problem = "the body ended early";
            try {
                int count = body.read(into, offset, length);
                if (count >= 0 || position == info.size()) {
                    position += Math.max(count, 0);
                    return count;
                }
            } catch (IOException e) {
                problem = AwsErrors.describe(e);
            } catch (SdkException e) {
                // Such as a wrong checksum, which reading on would hide.
                throw AwsErrors.translate(object.toString(), e);
            }
            if (closed || breaks == BREAKS_WITHOUT_PROGRESS || position >= info.size()) {
                throw DeltagateException.unavailable(
                        "reading " + object + " broke off at byte " + position + " of " + info.size() + " (" + problem
                                + "); it is safe to try again",
                        null);
            }
            release();
            body = request(info.versionId(), info.etag());
        }
    }

    /** Never 0 before the end, where {@code GZIPInputStream} would take that for the last member of a file. */
    @Override
    public int available() {
        return position < info.size() ? 1 : 0;
    }

    @Override
    public void close() {
        closed = true;
        release();
    }

    private void release() {
        // Closing alone would download the rest, to save the connection.
        if (position < info.size()) {
            body.abort();
        }
        IoUtils.closeQuietlyV2(body, null);
    }

    private ResponseInputStream<GetObjectResponse> request(@Nullable String versionId, @Nullable String etag) {
        // The version "null", of a bucket whose versioning is off or suspended, can be overwritten.
        boolean fixed = versionId != null && !versionId.equals("null");
        // Events give ETags without the quotes that HTTP wants.
        String match = fixed || etag == null ? null : '"' + etag.replace("\"", "") + '"';
        return aws.call(
                object.toString(),
                () -> aws.s3()
                        .getObject(get -> get.bucket(object.bucket())
                                .key(object.key())
                                .versionId(versionId)
                                .ifMatch(match)
                                .range(position == 0 ? null : "bytes=" + position + "-")));
    }
}
