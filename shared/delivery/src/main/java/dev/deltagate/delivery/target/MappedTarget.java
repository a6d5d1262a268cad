package dev.deltagate.delivery.target;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.target.Operation;
import dev.deltagate.core.target.ResultRules;
import dev.deltagate.core.target.Target;
import dev.deltagate.delivery.target.http.TargetRequest;
import dev.deltagate.delivery.target.http.TargetResponse;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The target that a view names, spoken to as its settings say. Thread-safe. */
public final class MappedTarget implements Protocol<Parcel> {
    private static final Set<Integer> REFUSALS = Set.of(400, 409, 412, 413, 414, 422);

    /** Where the path names the record, its absence is about the record too. */
    private static final Set<Integer> REFUSALS_BY_KEY = Set.of(400, 404, 409, 410, 412, 413, 414, 422);

    private final View view;
    private final Target target;
    private final RequestMapper mapper;
    private final Sender sender;

    MappedTarget(View view, Target target, Sender sender) {
        this.view = view;
        this.target = target;
        this.mapper = new RequestMapper(target);
        this.sender = sender;
    }

    /** As {@link Sender#send}. */
    public List<Outcome> deliver(List<Parcel> parcels, Patience patience, Runnable beforeCall) {
        return sender.send(this, parcels, patience, beforeCall);
    }

    @Override
    public List<List<Parcel>> batches(List<Parcel> parcels, BiConsumer<Parcel, Outcome> settle) {
        return mapper.batches(parcels, settle);
    }

    @Override
    public Outcome send(
            List<Parcel> batch, Function<TargetRequest, TargetResponse> exchange, BiConsumer<Parcel, Outcome> settle) {
        Parcel first = batch.get(0);
        Operation operation = mapper.operation(first);
        TargetRequest request;
        try {
            request = mapper.request(batch);
        } catch (IllegalArgumentException e) {
            return Outcome.refused(RequestMapper.UNMAPPED, String.valueOf(e.getMessage()));
        }
        // A create that goes unanswered may have worked, so the next try starts at the upsert and makes no second
        // record.
        boolean creating = first.missing;
        first.missing = false;
        TargetResponse response = exchange.apply(request);
        Outcome outcome = read(operation, batch, response, settle);
        if (outcome.kind() == Outcome.Kind.THROTTLED) {
            first.missing = creating;
        } else if (outcome.status() == 404 && !creating && !first.isDelete() && target.create() != null) {
            first.missing = true;
            return send(batch, exchange, settle);
        }
        return outcome;
    }

    @Override
    public boolean refusesPoison() {
        return true;
    }

    private Outcome read(
            Operation operation, List<Parcel> batch, TargetResponse response, BiConsumer<Parcel, Outcome> settle) {
        ResultRules rules = operation.results();
        Map<String, Object> answer =
                rules == null && target.throttled() == null ? Map.of() : ResultReader.variables(response, operation);
        if (throttled(answer)) {
            return Outcome.throttled(
                    response + ", which the feed calls throttled",
                    response.retryAfterMillis().orElse(0L));
        }
        if (rules != null && response.succeeded()) {
            return new ResultReader(view, rules).read(batch, answer, settle);
        }
        // An API that gives a result for each record of a batch answers 404 only to a wrong URL.
        boolean gone = batch.get(0).isDelete()
                && (response.status() == 404 || response.status() == 410)
                && (rules == null || !operation.batched());
        if (gone) {
            return batch.size() == 1 ? Outcome.ACCEPTED : Outcome.refused(response.toString(), "");
        }
        return Outcome.of(response, operation.path().fields().isEmpty() ? REFUSALS : REFUSALS_BY_KEY);
    }

    /** An answer that lacks what the test reads is not the one that it describes. */
    private boolean throttled(Map<String, Object> answer) {
        try {
            return target.throttled() != null && target.throttled().test(answer);
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
