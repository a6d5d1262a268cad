package dev.deltagate.delivery.target;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.Slices;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.target.CelValues;
import dev.deltagate.core.target.Operation;
import dev.deltagate.core.target.Target;
import dev.deltagate.delivery.target.http.TargetRequest;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds the requests of a feed's target. Bodies are values until they are written, so no record can break out of one. */
record RequestMapper(Target target) {
    static final String UNMAPPED = "the record cannot be mapped";

    /** As {@link Protocol#batches}. */
    List<List<Parcel>> batches(List<Parcel> parcels, BiConsumer<Parcel, Outcome> settle) {
        var byDelete = parcels.stream().collect(Collectors.partitioningBy(Parcel::isDelete));
        List<Parcel> deletes = byDelete.getOrDefault(true, List.of());
        var batches = new ArrayList<List<Parcel>>();
        // Deletes go first: a new record may need a unique value that a deleted one still holds.
        if (target.delete() != null) {
            batches.addAll(pack(target.delete(), deletes, settle));
        } else {
            Outcome outcome = target.ignoresDeletes()
                    ? Outcome.ACCEPTED
                    : Outcome.refused("the target has no request for a delete", "");
            deletes.forEach(parcel -> settle.accept(parcel, outcome));
        }
        batches.addAll(pack(target.upsert(), byDelete.getOrDefault(false, List.of()), settle));
        return batches;
    }

    /** The operation that takes the parcel, and the rest of its batch, now. */
    Operation operation(Parcel parcel) {
        return requireNonNull(parcel.isDelete() ? target.delete() : parcel.missing ? target.create() : target.upsert());
    }

    /** Throws {@link IllegalArgumentException}, which may quote a record, if the batch makes no request that may be sent. */
    TargetRequest request(List<Parcel> batch) {
        Parcel first = batch.get(0);
        Operation operation = operation(first);
        byte[] body = body(operation, batch);
        if (batch.size() > 1 && body.length > operation.batchBytes()) {
            throw new IllegalArgumentException("the body is larger than batch-bytes");
        }
        var headers = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        headers.put("Accept", "application/json");
        if (operation.body() != null) {
            headers.put(
                    "Content-Type",
                    operation.encoding() == Operation.Encoding.JSON ? "application/json" : "application/x-ndjson");
        }
        if (!operation.batched()) {
            headers.put("Idempotency-Key", first.id() + (first.missing ? "-create" : ""));
        }
        headers.putAll(target.headers());
        return new TargetRequest(
                operation.method().name(),
                URI.create(target.url() + operation.path().fill(first.key())),
                headers,
                new Bytes(body));
    }

    private static List<List<Parcel>> pack(
            Operation operation, List<Parcel> parcels, BiConsumer<Parcel, Outcome> settle) {
        if (!operation.batched()) {
            return Slices.of(parcels, 1);
        }
        var batches = new ArrayList<List<Parcel>>();
        List<Parcel> batch = new ArrayList<>();
        long bytes = 0;
        for (Parcel parcel : parcels) {
            try {
                long size = CelValues.json(parcel.item(operation)).length + 1L;
                if (batch.isEmpty() || batch.size() == operation.batch() || bytes + size > operation.batchBytes()) {
                    // The first is measured with all that the body wraps around it.
                    bytes = body(operation, List.of(parcel)).length - size;
                    batch = new ArrayList<>();
                    batches.add(batch);
                }
                bytes += size;
                batch.add(parcel);
            } catch (IllegalArgumentException e) {
                settle.accept(parcel, Outcome.refused(UNMAPPED, String.valueOf(e.getMessage())));
            }
        }
        return batches;
    }

    private static byte[] body(Operation operation, List<Parcel> batch) {
        if (operation.body() == null) {
            return new byte[0];
        }
        List<Object> items =
                batch.stream().map(parcel -> parcel.item(operation)).toList();
        Object body = operation.body().evaluate(Map.of("items", items));
        if (operation.encoding() == Operation.Encoding.JSON) {
            return CelValues.json(body);
        }
        var lines = new ByteArrayOutputStream();
        spread(body).flatMap(RequestMapper::spread).forEach(line -> {
            lines.writeBytes(CelValues.json(line));
            lines.write('\n');
        });
        return lines.toByteArray();
    }

    private static Stream<Object> spread(Object value) {
        return value instanceof List<?> list ? list.stream().map(Object.class::cast) : Stream.of(value);
    }
}
