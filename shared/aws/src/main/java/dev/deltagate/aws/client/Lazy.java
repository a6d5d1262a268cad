package dev.deltagate.aws.client;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/** Something costly to make, which is made once and only if it is used. Thread-safe. */
public final class Lazy<T> implements Supplier<T>, AutoCloseable {
    private final Supplier<T> make;
    private @Nullable T value;

    public Lazy(Supplier<T> make) {
        this.make = make;
    }

    @Override
    public synchronized T get() {
        if (value == null) {
            value = make.get();
        }
        return value;
    }

    @Override
    public synchronized void close() {
        if (value instanceof SdkAutoCloseable client) {
            client.close();
        }
    }
}
