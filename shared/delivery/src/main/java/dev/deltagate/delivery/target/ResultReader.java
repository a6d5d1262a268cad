package dev.deltagate.delivery.target;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.target.CelValues;
import dev.deltagate.core.target.Expression;
import dev.deltagate.core.target.Operation;
import dev.deltagate.core.target.ResultRules;
import dev.deltagate.delivery.target.http.TargetResponse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Reads what an answer says about each record of a batch. An answer that leaves any doubt accepts nothing. */
record ResultReader(View view, ResultRules rules) {

    /** What the expressions see of an answer. A body that is not JSON leaves {@code response} unset, so reading it fails. */
    static Map<String, Object> variables(TargetResponse response, Operation operation) {
        var headers = new LinkedHashMap<String, String>();
        response.headers().map().forEach((name, values) -> headers.put(name, String.join(", ", values)));
        var variables = new HashMap<String, Object>(
                Map.of("status", (long) response.status(), "headers", CelValues.inAnyCase(headers)));
        try {
            List<Object> values = CelValues.parse(response.body().array());
            if (!values.isEmpty()) {
                // One line of JSON Lines looks like JSON, so the type tells them apart.
                boolean lines = values.size() > 1
                        || (operation.encoding() == Operation.Encoding.NDJSON
                                && !response.headers()
                                        .firstValue("Content-Type")
                                        .orElse("")
                                        .startsWith("application/json"));
                variables.put("response", lines ? values : values.get(0));
            }
        } catch (IllegalArgumentException notJson) {
            // Only an expression that reads it needs it.
        }
        return variables;
    }

    /** As {@link Protocol#send}. */
    Outcome read(List<Parcel> batch, Map<String, Object> answer, BiConsumer<Parcel, Outcome> settle) {
        List<Outcome> outcomes;
        try {
            if (!(evaluate("list", () -> rules.list().evaluate(answer)) instanceof List<?> results)) {
                throw new Unreadable("results.list gives no list");
            }
            outcomes = rules.key() == null
                    ? byPosition(batch, results, answer)
                    : byKey(rules.key(), batch, results, answer);
        } catch (Unreadable e) {
            return Outcome.failed("nothing counts as accepted, since "
                    + (answer.containsKey("response") ? e.getMessage() : "the answer is not JSON"));
        }
        Outcome rest = Outcome.ACCEPTED;
        for (int i = 0; i < batch.size(); i++) {
            if (outcomes.get(i).kind() == Outcome.Kind.THROTTLED) {
                rest = outcomes.get(i);
            } else {
                settle.accept(batch.get(i), outcomes.get(i));
            }
        }
        return rest;
    }

    private List<Outcome> byPosition(List<Parcel> batch, List<?> results, Map<String, Object> answer) {
        if (results.size() != batch.size()) {
            throw new Unreadable("the answer has " + results.size() + " results for " + batch.size() + " records");
        }
        return results.stream().map(result -> judge(with(answer, result))).toList();
    }

    private List<Outcome> byKey(Expression key, List<Parcel> batch, List<?> results, Map<String, Object> answer) {
        var positions = new HashMap<Key, Integer>();
        for (int i = 0; i < batch.size(); i++) {
            positions.put(Key.ofParts(List.copyOf(batch.get(i).key().values())), i);
        }
        var outcomes = new ArrayList<>(Collections.nCopies(batch.size(), Outcome.ACCEPTED));
        for (Object result : results) {
            Map<String, Object> variables = with(answer, result);
            Outcome outcome = judge(variables);
            if (outcome.kind() != Outcome.Kind.ACCEPTED) {
                String typed = evaluate("key", () -> CelValues.text(key.evaluate(variables)));
                // A key that was sent as it is must not be normalised twice, which can make it another.
                Key named = positions.containsKey(Key.of(typed))
                        ? Key.of(typed)
                        : evaluate("key", () -> Keys.parse(view, typed));
                Integer position = positions.get(named);
                if (position == null) {
                    throw new Unreadable("the answer names a failed key that was not in the request");
                }
                outcomes.set(position, outcome);
            }
        }
        return outcomes;
    }

    private Outcome judge(Map<String, Object> variables) {
        if (evaluate("retry", () -> rules.retry().test(variables))) {
            return Outcome.throttled("the target asked for the record again later", 0);
        }
        return evaluate("failed", () -> rules.failed().test(variables))
                ? Outcome.refused("refused", reason(variables))
                : Outcome.ACCEPTED;
    }

    /** A refusal stands even if its reason is not where it was expected. */
    private String reason(Map<String, Object> variables) {
        try {
            return CelValues.text(rules.reason().evaluate(variables));
        } catch (IllegalArgumentException e) {
            return String.valueOf(variables.get("result"));
        }
    }

    private static Map<String, Object> with(Map<String, Object> answer, Object result) {
        var variables = new HashMap<>(answer);
        variables.put("result", result);
        return variables;
    }

    /** CEL's own message could quote a record, and this one is logged. */
    private static <T> T evaluate(String setting, Supplier<T> expression) {
        try {
            return expression.get();
        } catch (IllegalArgumentException | DeltagateException e) {
            throw new Unreadable("results." + setting + " does not fit the answer");
        }
    }

    private static final class Unreadable extends RuntimeException {
        Unreadable(String reason) {
            super(reason);
        }
    }
}
