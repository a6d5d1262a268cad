package dev.deltagate.core.feed;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Labels;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * One value in a feed file, which knows its place and so can word its own errors. Scalars are read as written, so a
 * column named {@code 007} or {@code no} stays text.
 */
record Setting(String feed, String path, @Nullable Node node) {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9}) ?([smhd])");
    private static final Duration LONGEST = Duration.ofDays(36_500);

    boolean isSet() {
        return node != null && !node.getTag().equals(Tag.NULL);
    }

    DeltagateException error(String problem) {
        String line = node == null ? "" : line(node.getStartMark());
        return DeltagateException.setup("feed " + feed + line + ": " + (path.isEmpty() ? "" : path + ": ") + problem);
    }

    static String line(Optional<Mark> place) {
        return place.map(mark -> ", line " + (mark.getLine() + 1)).orElse("");
    }

    /** The members, whatever their names. */
    Map<String, Setting> members() {
        var members = new LinkedHashMap<String, Setting>();
        if (node instanceof MappingNode mapping) {
            for (var pair : mapping.getValue()) {
                String name = new Setting(feed, path, pair.getKeyNode()).scalar();
                var member = child(name, pair.getValueNode());
                if (members.put(name, member) != null) {
                    throw member.error("is set twice; keep one");
                }
            }
        } else if (isSet()) {
            throw error("expected name: value pairs");
        }
        return members;
    }

    /** Checks that each member is a known setting. */
    Setting only(List<String> known) {
        members().forEach((name, member) -> {
            if (!known.contains(name)) {
                throw member.error("unknown setting; the settings here are " + String.join(", ", known));
            }
        });
        return this;
    }

    /** For a setting that is either one word or a group of settings. */
    boolean is(String word) {
        return node instanceof ScalarNode scalar && scalar.getValue().equals(word);
    }

    boolean has(String name) {
        return members().containsKey(name);
    }

    Setting get(String name) {
        return members().getOrDefault(name, child(name, null));
    }

    private Setting child(String name, @Nullable Node value) {
        return new Setting(feed, path.isEmpty() ? name : path + "." + name, value);
    }

    /** A list, of which one value may stand alone. */
    List<Setting> items() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(item -> new Setting(feed, path, item))
                    .toList();
        }
        return isSet() ? List.of(this) : List.of();
    }

    /** A list of distinct field names. */
    List<String> names() {
        List<String> names = items().stream().map(Setting::text).toList();
        if (names.stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().count() < names.size()) {
            throw error("names a field twice");
        }
        return names;
    }

    String text() {
        if (scalar().isEmpty()) {
            throw error("is empty");
        }
        return scalar();
    }

    private String scalar() {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue();
        }
        throw error(node == null ? "is missing" : "expected one value");
    }

    @Nullable
    String optionalText() {
        return isSet() ? text() : null;
    }

    /** Converts the text; an {@link IllegalArgumentException} gives the error's wording. */
    <T> T as(Function<String, T> parser) {
        try {
            return parser.apply(text());
        } catch (IllegalArgumentException e) {
            throw error(String.valueOf(e.getMessage()));
        }
    }

    boolean flag() {
        return switch (isSet() ? text().toLowerCase(Locale.ROOT) : "false") {
            case "true" -> true;
            case "false" -> false;
            default -> throw error("expected true or false, not " + text());
        };
    }

    int whole(int least) {
        if (!text().matches("\\d{1,9}") || Integer.parseInt(text()) < least) {
            throw error("expected a whole number from " + least + " to 999999999, not " + text());
        }
        return Integer.parseInt(text());
    }

    int whole(int least, int otherwise) {
        return isSet() ? whole(least) : otherwise;
    }

    Duration duration() {
        var match = DURATION.matcher(text());
        long amount = match.matches() ? Long.parseLong(match.group(1)) : 0;
        Duration duration = switch (amount == 0 ? "" : match.group(2)) {
            case "s" -> Duration.ofSeconds(amount);
            case "m" -> Duration.ofMinutes(amount);
            case "h" -> Duration.ofHours(amount);
            case "d" -> Duration.ofDays(amount);
            default -> throw error("expected a duration such as 45s, 30m, 12h or 30d, not " + text());
        };
        if (duration.compareTo(LONGEST) > 0) {
            throw error("is longer than the limit of " + LONGEST.toDays() + "d");
        }
        return duration;
    }

    <E extends Enum<E>> E choice(E[] choices) {
        List<String> spellings = Arrays.stream(choices).map(Labels::of).toList();
        int index = spellings.indexOf(text().toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw error("expected one of " + String.join(", ", spellings) + ", not " + text());
        }
        return choices[index];
    }

    /** The first choice is the default. */
    <E extends Enum<E>> E choiceOrFirst(E[] choices) {
        return isSet() ? choice(choices) : choices[0];
    }
}
