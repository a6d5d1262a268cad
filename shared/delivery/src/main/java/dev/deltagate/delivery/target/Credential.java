package dev.deltagate.delivery.target;

import dev.deltagate.core.base.DeltagateException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The secret that goes with each request, as the whole value of one header. Nothing here prints it. Thread-safe. */
public final class Credential {
    public static final String VARIABLE = "DELTAGATE_DELIVERY_CREDENTIAL";
    public static final String USUAL_HEADER = "Authorization";

    private static final long TRUSTED_MILLIS = 300_000;

    private final String header;
    private final String origin;
    private final Supplier<String> source;
    private @Nullable String value;
    private long readAt;

    private Credential(String header, String origin, Supplier<String> source) {
        this.header = header;
        this.origin = origin;
        this.source = source;
    }

    /** From the parameter if one is named, or else from {@link #VARIABLE} if that is set. */
    public static Optional<Credential> find(
            String header, String parameter, Map<String, String> variables, UnaryOperator<String> parameters) {
        if (!parameter.isEmpty()) {
            return Optional.of(new Credential(header, "parameter " + parameter, () -> parameters.apply(parameter)));
        }
        return Optional.ofNullable(variables.get(VARIABLE)).map(given -> new Credential(header, VARIABLE, () -> given));
    }

    String header() {
        return header;
    }

    synchronized String value(long now) {
        if (value == null || now - readAt >= TRUSTED_MILLIS) {
            String read = source.get().strip();
            // The HTTP client would refuse it too, and quote it.
            if (read.isEmpty() || !read.chars().allMatch(letter -> letter >= ' ' && letter <= '~')) {
                throw DeltagateException.setup(
                        origin + " must hold a header's whole value on one line of ASCII, such as: Bearer TOKEN");
            }
            value = read;
            readAt = now;
        }
        return value;
    }

    /** Makes the next request read it again, since it may have been rotated. */
    synchronized void forget() {
        value = null;
    }
}
