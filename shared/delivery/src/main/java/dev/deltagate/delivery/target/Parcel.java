package dev.deltagate.delivery.target;

import dev.deltagate.core.record.Row;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.sink.Change;
import dev.deltagate.core.target.CelValues;
import dev.deltagate.core.target.Operation;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A change on its way to a feed's target, whether it comes from a run or from a queue. For one thread at a time. */
public final class Parcel {
    private final String id;
    private final Verdict op;
    private final Map<String, String> key;
    private final long sequence;
    private final Supplier<Map<String, ?>> record;

    /** Whether the target has said that it lacks the record, so that it is to be created. */
    boolean missing;

    private @Nullable Operation mappedFor;
    private Object item = CelValues.NULL;

    /** The record is in {@link CelValues}, and empty for a delete. */
    public Parcel(String id, Verdict op, Map<String, String> key, long sequence, Supplier<Map<String, ?>> record) {
        this.id = id;
        this.op = op;
        this.key = key;
        this.sequence = sequence;
        this.record = record;
    }

    static Parcel of(Change change) {
        Row row = change.record();
        return new Parcel(
                change.id(),
                change.op(),
                change.key(),
                change.sequence(),
                () -> row == null ? Map.of() : CelValues.of(row));
    }

    String id() {
        return id;
    }

    Map<String, String> key() {
        return key;
    }

    boolean isDelete() {
        return op == Verdict.DELETED;
    }

    /** What stands for it in the operation's body. Throws {@link IllegalArgumentException} if it cannot be mapped. */
    @SuppressWarnings("ReferenceEquality") // An equal operation merely maps it again.
    Object item(Operation operation) {
        if (mappedFor != operation) {
            item = operation
                    .item()
                    .evaluate(Map.of(
                            "op",
                            op.toString(),
                            "id",
                            id,
                            "sequence",
                            sequence,
                            "key",
                            CelValues.inAnyCase(key),
                            "record",
                            CelValues.inAnyCase(record.get())));
            mappedFor = operation;
        }
        return item;
    }
}
