package dev.deltagate.core.feed;

import dev.deltagate.core.condition.CelCondition;
import dev.deltagate.core.condition.Condition;
import dev.deltagate.core.record.Columns;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns settings into a {@link View}.
 *
 * @param layers the view's own settings first, then those that it inherits
 */
record ViewSettings(List<Setting> layers) {
    static final List<String> NAMES = List.of(("key snapshot fields ignore normalize hash ttl keep required"
                    + " preconditions on-error dedupe guard deletes track-fields allow-pages queue duplicates-queue rejects-queue"
                    + " target where select omit group scope")
            .split(" "));

    static final String NO_TTL =
            "does not apply to a snapshot without a scope, which must remember each key until it deletes it; remove it";

    View view(String name) {
        List<String> key = get("key").names();
        boolean snapshot = get("snapshot").flag();
        View.Dedupe dedupe = dedupe(!key.isEmpty(), snapshot);
        if (snapshot && key.isEmpty()) {
            throw get("snapshot").error("needs a key to tell which records are gone, and view " + name + " has none");
        }
        Duration ttl = get("ttl").isSet() ? get("ttl").duration() : null;
        int deleteAfter = get("deletes").only(List.of("after")).get("after").whole(1, 1);
        var shapes = new ShapeSettings(this, key);
        Shape shape = shapes.read(snapshot);
        var view = new View(
                name,
                key,
                snapshot,
                shapes.narrow(comparison(), shape, dedupe == null ? List.of() : dedupe.by()),
                snapshot && shape.scope().isEmpty() ? null : ttl,
                get("keep").choiceOrFirst(View.Keep.values()),
                screening(),
                shape,
                dedupe,
                guard(),
                deleteAfter,
                get("track-fields").flag() && !key.isEmpty(),
                get("allow-pages").flag(),
                new View.Queues(queue("queue"), queue("duplicates-queue"), queue("rejects-queue")),
                get("target").isSet()
                        ? new TargetSettings(get("target"), key)
                                .read(snapshot || (shape.where() != null && !key.isEmpty()))
                        : null);
        checkOwnSettingsApply(view);
        return view;
    }

    /** A view may inherit a setting that means nothing to it, but one given to it directly is a mistake. */
    private void checkOwnSettingsApply(View view) {
        Setting own = layers.get(0);
        if (!view.snapshot() && view.deleteAfter() > 1 && own.has("deletes")) {
            throw own.get("deletes").error("only a snapshot has deletes; add snapshot: true");
        }
        if (view.snapshot() && !view.scoped() && own.get("ttl").isSet()) {
            throw own.get("ttl").error(NO_TTL);
        }
        if (!view.keyed() && own.get("ttl").isSet()) {
            throw own.get("ttl").error("needs a key; to remember keyless records between runs, set dedupe.window");
        }
        if (!view.keyed() && own.get("track-fields").flag()) {
            throw own.get("track-fields").error("needs a key, to tell which record changed");
        }
        if (!view.keyed() && own.get("keep").isSet() && view.keep() != View.Keep.FIRST) {
            throw own.get("keep").error("needs a key; without one the first occurrence always passes");
        }
    }

    Setting get(String name) {
        return layerWith(name, name).get(name);
    }

    Setting layerWith(String name, String orName) {
        return layers.stream()
                .filter(layer -> layer.has(name) || layer.has(orName))
                .findFirst()
                .orElse(layers.get(0));
    }

    private View.Comparison comparison() {
        // The two are alternatives, so either replaces an inherited one of the other.
        Setting layer = layerWith("fields", "ignore");
        List<String> fields = layer.get("fields").names();
        List<String> ignore = layer.get("ignore").names();
        if (!fields.isEmpty() && !ignore.isEmpty()) {
            throw layer.get("ignore").error("contradicts fields; list what to compare or what to leave out, not both");
        }
        return new View.Comparison(fields, ignore, normalizers(), get("hash").choiceOrFirst(View.Hash.values()));
    }

    private Map<String, List<Normalizer>> normalizers() {
        var normalizers = new LinkedHashMap<String, List<Normalizer>>();
        get("normalize").members().forEach((field, steps) -> {
            if (normalizers.keySet().stream().map(Columns::fold).anyMatch(Columns.fold(field)::equals)) {
                throw steps.error("is set twice; keep one");
            }
            Stream<Normalizer> parsed = steps.items().stream().map(step -> step.as(Normalizer::parse));
            normalizers.put(field, parsed.toList());
        });
        return normalizers;
    }

    private View.Screening screening() {
        List<Condition> preconditions = get("preconditions").items().stream()
                .map(test -> test.as(text -> CelCondition.compile("the precondition", text)))
                .toList();
        return new View.Screening(
                get("required").names(), preconditions, get("on-error").choiceOrFirst(View.OnError.values()));
    }

    private View.@Nullable Dedupe dedupe(boolean keyed, boolean snapshot) {
        Setting dedupe = get("dedupe").only(List.of("by", "window", "max-records"));
        if (keyed && !dedupe.isSet()) {
            return null;
        }
        Setting window = dedupe.get("window");
        List<String> by = dedupe.get("by").names();
        int maxRecords = dedupe.get("max-records").whole(1, 0);
        if (!window.isSet() || window.text().equals("run")) {
            return new View.Dedupe(by, null, maxRecords == 0 ? Long.MAX_VALUE : maxRecords);
        }
        Duration duration = window.duration();
        if (keyed || snapshot) {
            throw window.error("a duration window cannot be combined with key or snapshot; name what makes a"
                    + " duplicate in dedupe.by instead, or use window: run");
        }
        return new View.Dedupe(by, duration, Long.MAX_VALUE);
    }

    private Guard guard() {
        layers.forEach(layer -> layer.get("guard").only(List.of("deleted", "changed", "cut-off")));
        return new Guard(
                guard("deleted").map(ViewSettings::threshold).orElse(null),
                guard("changed").map(ViewSettings::threshold).orElse(Guard.UNLIMITED),
                guard("cut-off").map(Setting::flag).orElse(true),
                !get("keep").isSet());
    }

    /** Each guard is inherited by itself, so that setting one in a view never drops another. */
    private Optional<Setting> guard(String name) {
        return layers.stream()
                .map(layer -> layer.get("guard").get(name))
                .filter(Setting::isSet)
                .findFirst();
    }

    private static Guard.Threshold threshold(Setting limit) {
        String text = limit.text();
        if (text.matches("\\d{1,15}")) {
            return new Guard.Threshold(BigDecimal.ZERO, Long.parseLong(text));
        }
        if (text.matches("(100|\\d{1,2}(\\.\\d{1,6})?) ?%")) {
            return new Guard.Threshold(new BigDecimal(text.replace("%", "").strip()), 0);
        }
        throw limit.error("expected a share such as 25% or a count such as 5000, not " + text);
    }

    private @Nullable String queue(String name) {
        String url = get(name).optionalText();
        if (url != null && !url.matches("https?://[^/\\s]+/\\S+")) {
            throw get(name).error("expected an SQS queue URL, such as https://sqs.REGION.amazonaws.com/ACCOUNT/NAME");
        }
        return url;
    }
}
