package dev.deltagate.delivery.target;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.base.Slices;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Change;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.target.Auth;
import dev.deltagate.core.target.Operation;
import dev.deltagate.core.target.Target;
import dev.deltagate.delivery.target.http.TargetRequest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Maps a dry run's changes as a real run would, and keeps the first requests. It reads no secret and sends nothing. */
public final class RequestPreview {
    private static final int PER_OPERATION = 2;
    private static final int BODY_CHARS = 2_000;

    private final IdentityHashMap<Operation, Integer> shown = new IdentityHashMap<>();
    private final List<String> lines = new ArrayList<>();

    /** Refuses the changes that cannot be mapped, and passes on the others. */
    public Sink before(Sink next, Target target) {
        return (changes, beforeCall) -> {
            List<Parcel> parcels = changes.stream().map(Parcel::of).toList();
            Map<Parcel, Outcome> unsent = map(target, parcels);
            var answers = new ArrayList<Answer>();
            var passed = new ArrayList<Change>();
            for (int i = 0; i < parcels.size(); i++) {
                Outcome outcome = unsent.getOrDefault(parcels.get(i), Outcome.ACCEPTED);
                if (outcome.kind() == Outcome.Kind.ACCEPTED) {
                    passed.add(changes.get(i));
                }
                answers.add(
                        outcome.kind() == Outcome.Kind.ACCEPTED
                                ? Answer.ACCEPTED
                                : Answer.refused(outcome.at(target.url().getHost(), text -> text)
                                        .explanation()));
            }
            next.publish(passed, beforeCall);
            return answers;
        };
    }

    public synchronized List<String> lines() {
        return List.copyOf(lines);
    }

    private synchronized Map<Parcel, Outcome> map(Target target, List<Parcel> parcels) {
        var mapper = new RequestMapper(target);
        var unsent = new HashMap<Parcel, Outcome>();
        var batches = new ArrayDeque<>(mapper.batches(parcels, unsent::put));
        while (!batches.isEmpty()) {
            List<Parcel> batch = batches.remove();
            try {
                TargetRequest request = mapper.request(batch);
                if (shown.merge(mapper.operation(batch.get(0)), 1, Integer::sum) <= PER_OPERATION) {
                    show(request, target.auth());
                }
            } catch (IllegalArgumentException e) {
                if (batch.size() > 1) {
                    batches.addAll(Slices.of(batch, (batch.size() + 1) / 2));
                } else {
                    unsent.put(batch.get(0), Outcome.refused(RequestMapper.UNMAPPED, String.valueOf(e.getMessage())));
                }
            }
        }
        return unsent;
    }

    private void show(TargetRequest request, @Nullable Auth auth) {
        lines.add("  would send " + request.method() + " " + request.url());
        request.headers().forEach((name, value) -> lines.add("    " + name + ": " + value));
        if (auth != null) {
            lines.add("    " + auth.header() + ": [from the secret " + auth.secret() + "]");
        }
        String body = new String(request.body().array(), UTF_8);
        (body.length() > BODY_CHARS ? body.substring(0, BODY_CHARS) + "…" : body)
                .lines()
                .forEach(line -> lines.add("    " + line));
    }
}
