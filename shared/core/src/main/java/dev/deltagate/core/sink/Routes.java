package dev.deltagate.core.sink;

import dev.deltagate.core.feed.View;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Outputs that are put together from a function for each stream. */
public record Routes(
        Function<View, Sink> toChanges,
        Function<View, @Nullable Sink> toDuplicates,
        Function<View, @Nullable Sink> toRejects,
        Outputs rehearsal)
        implements Outputs {
    @Override
    public Sink changes(View view) {
        return toChanges.apply(view);
    }

    @Override
    public @Nullable Sink duplicates(View view) {
        return toDuplicates.apply(view);
    }

    @Override
    public @Nullable Sink rejects(View view) {
        return toRejects.apply(view);
    }
}
