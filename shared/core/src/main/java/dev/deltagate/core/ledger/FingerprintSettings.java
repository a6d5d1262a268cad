package dev.deltagate.core.ledger;

import dev.deltagate.core.base.Labels;
import dev.deltagate.core.feed.Normalizer;
import dev.deltagate.core.feed.Shape;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.record.Columns;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The settings that decide a view's keys and fingerprints, in the one spelling that the ledger stores: names are in
 * lower case, and lists whose order does not matter are sorted.
 *
 * @param fields those compared, or empty for all; less {@code ignore} either way
 * @param group the name of a group's list and then its fields, or empty
 * @param normalize each field's normalisers, as a feed file names them
 */
public record FingerprintSettings(
        List<String> key,
        List<String> fields,
        List<String> ignore,
        Map<String, List<String>> normalize,
        View.Hash hash,
        List<String> group) {
    public static FingerprintSettings of(View view) {
        View.Comparison comparison = view.comparison();
        List<String> fields = view.keyed() || view.dedupeBy().isEmpty() ? comparison.fields() : view.dedupeBy();
        var normalize = new TreeMap<String, List<String>>();
        for (var field : comparison.normalize().entrySet()) {
            normalize.put(
                    Columns.fold(field.getKey()),
                    field.getValue().stream().map(Normalizer::name).toList());
        }
        normalize.values().removeIf(List::isEmpty);
        List<String> ignore = view.keyed() || view.dedupeBy().isEmpty() ? comparison.ignore() : List.of();
        Shape.Group lines = view.shape().group();
        // Members of the lines keep their letter case in a fingerprint.
        List<String> group = lines == null
                ? List.of()
                : Stream.concat(
                                Stream.of(Columns.fold(lines.into())),
                                lines.fields().stream().sorted())
                        .toList();
        List<String> key = view.key().stream().map(Columns::fold).toList();
        return new FingerprintSettings(key, sorted(fields), sorted(ignore), normalize, comparison.hash(), group);
    }

    /** Whether both give every record the same key. */
    public boolean sameKey(FingerprintSettings other) {
        return key.equals(other.key)
                && key.stream().allMatch(field -> Objects.equals(normalize.get(field), other.normalize.get(field)));
    }

    /**
     * Whether a fingerprint made with these settings is still evidence under the later ones. It is not once a field is newly
     * compared, which may have been emptied meanwhile, or loses a normaliser.
     */
    boolean covers(FingerprintSettings later) {
        boolean comparesNoMore = ignore.stream().allMatch(later::leavesOut)
                && (fields.isEmpty() || (!later.fields.isEmpty() && fields.containsAll(later.fields)));
        return comparesNoMore
                && group.equals(later.group)
                && normalize.entrySet().stream()
                        .allMatch(field -> Collections.indexOfSubList(
                                        later.normalize.getOrDefault(field.getKey(), List.of()), field.getValue())
                                == 0);
    }

    private boolean leavesOut(String name) {
        return ignore.contains(name)
                || (!fields.isEmpty()
                        && fields.stream()
                                .noneMatch(
                                        field -> (field + ".").startsWith(name + ".") || name.startsWith(field + ".")));
    }

    /** Whether a view can migrate from these settings. Another group gives its records another form, which only sending them conveys. */
    public boolean migratesTo(FingerprintSettings later) {
        return !key.isEmpty() && !later.key.isEmpty() && group.equals(later.group);
    }

    /** The view as it would be with these settings. The key is given, since messages show its letter case. */
    public View applyTo(View view, List<String> spelledKey) {
        var steps = new LinkedHashMap<String, List<Normalizer>>();
        normalize.forEach((field, names) ->
                steps.put(field, names.stream().map(Normalizer::parse).toList()));
        return view.with(view.name(), spelledKey, new View.Comparison(fields, ignore, steps, hash));
    }

    public String describeKey() {
        return "key " + key + describeNormalizers(key::contains);
    }

    public String describeContent() {
        String chosen = fields.isEmpty() ? "all fields" : "fields " + fields;
        String compared = (ignore.isEmpty() ? chosen : (fields.isEmpty() ? "all" : chosen) + " but " + ignore)
                + (group.isEmpty() ? "" : ", group " + group.subList(1, group.size()) + " into " + group.get(0));
        return compared + describeNormalizers(field -> true) + ", hash " + Labels.of(hash);
    }

    private String describeNormalizers(Predicate<String> wanted) {
        return normalize.keySet().stream()
                .filter(wanted)
                .map(field -> ", normalize [" + field + "] by " + normalize.get(field))
                .collect(Collectors.joining());
    }

    private static List<String> sorted(List<String> names) {
        return names.stream().map(Columns::fold).sorted().toList();
    }
}
