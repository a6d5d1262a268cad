package dev.deltagate.core.admin;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.ledger.FingerprintSettings;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The keys that a user typed, as each generation of a feed would have stored them. */
final class NamedKeys {
    private final Map<Keyspace, Set<Key>> stored = new HashMap<>();

    /** For earlier generations with today's key fields: today's view, whose normalisers may join several spellings. */
    private final Map<Keyspace, View> respelt = new HashMap<>();

    private final Map<String, Set<Key>> today = new HashMap<>();
    private final List<List<String>> mentions = new ArrayList<>();

    /** Refuses a key that fits neither the views nor any generation. */
    NamedKeys(List<View> views, List<Generation> generations, List<String> typed) {
        for (String text : typed) {
            if (generations.stream().allMatch(it -> parse(it.view(), text).isEmpty())) {
                Keys.parse(views.get(0), text);
            }
        }
        views.forEach(view -> today.put(view.name(), parseAll(view, typed)));
        for (Generation generation : generations) {
            stored.put(generation.space(), parseAll(generation.view(), typed));
            views.stream()
                    .filter(view -> !generation.current()
                            && view.name().equals(generation.space().view()))
                    .filter(view -> FingerprintSettings.of(view)
                            .key()
                            .equals(generation.view().key()))
                    .forEach(view -> respelt.put(generation.space(), view));
        }
    }

    Set<Key> in(Keyspace space) {
        return stored.getOrDefault(space, Set.of());
    }

    boolean includes(Keyspace space, Key key) {
        View view = respelt.get(space);
        return in(space).contains(key)
                || (view != null
                        && parse(view, key.text())
                                .filter(today.getOrDefault(view.name(), Set.of())::contains)
                                .isPresent());
    }

    /** Whether a text has all the parts of one of the keys, each as a word of its own and in any letter case. */
    boolean appearIn(String text) {
        String words = words(text);
        return mentions.stream().anyMatch(parts -> parts.stream().allMatch(words::contains));
    }

    private Set<Key> parseAll(View view, List<String> typed) {
        var keys = new LinkedHashSet<Key>();
        for (String text : typed) {
            parse(view, text).ifPresent(key -> {
                keys.add(key);
                Stream.of(key, Key.of(text))
                        .distinct()
                        .forEach(spelling ->
                                mentions.add(spelling.parts(view.key().size() > 1).stream()
                                        .map(NamedKeys::words)
                                        .toList()));
            });
        }
        return keys;
    }

    private static String words(String text) {
        return (" " + text + " ").toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", " ");
    }

    /** Empty if the view's key has another shape. */
    private static Optional<Key> parse(View view, String text) {
        try {
            return Optional.of(Keys.parse(view, text));
        } catch (DeltagateException unfit) {
            return Optional.empty();
        }
    }
}
