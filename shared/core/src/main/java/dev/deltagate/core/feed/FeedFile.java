package dev.deltagate.core.feed;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.representer.StandardRepresenter;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Reads feed files. An unknown or contradictory setting is a {@code SETUP} error that names it and its line. */
public final class FeedFile {
    /** The settings of a view, which the top level may also give. */
    public static final List<String> VIEW_SETTINGS = ViewSettings.NAMES;

    /** The settings under {@code input}. */
    public static final List<String> INPUT_SETTINGS = InputSettings.NAMES;

    private static final List<String> TOP_SETTINGS =
            Stream.concat(VIEW_SETTINGS.stream(), Stream.of("input", "views")).toList();

    private static final int DEEPEST = 32;

    /** In characters and nodes, with each alias written out. */
    private static final long LARGEST = 4 << 20;

    private record OpenNode(Optional<Anchor> anchor, long sizeBefore) {}

    private FeedFile() {}

    /** Refuses what a failed copy or redirect leaves. As a feed without a key, it would send every record as new. */
    public static String requireText(String name, String stored) {
        if (stored.replace('\uFEFF', ' ').isBlank()) {
            throw DeltagateException.setup(
                    "feed " + name + ": the feed file is empty; give it a key, or write {} for no settings");
        }
        return stored;
    }

    public static Feed parse(String name, String yaml) {
        return parse(name, yaml, Map.of());
    }

    /**
     * Reads a feed file with command-line flags laid over its top level.
     *
     * @param overrides view settings by name, as booleans, strings or lists of strings
     */
    public static Feed parse(String name, String yaml, Map<String, ?> overrides) {
        Feed.checkName("feed", name);
        Setting top = compose(name, yaml).only(TOP_SETTINGS);
        var inherited = new ArrayList<>(List.of(top));
        if (!overrides.isEmpty()) {
            var flags = new StandardRepresenter(DumpSettings.builder().build()).represent(overrides);
            inherited.add(0, new Setting(name, "", flags).only(VIEW_SETTINGS));
        }
        Map<String, Setting> declared = top.get("views").members();
        if (declared.size() > Limits.VIEWS) {
            throw top.get("views").error(declared.size() + " views are more than the limit of " + Limits.VIEWS);
        }
        var views = new ArrayList<View>();
        declared.forEach((view, own) -> {
            Feed.checkName("view", view);
            var layers = new ArrayList<>(inherited);
            layers.add(0, own.only(VIEW_SETTINGS));
            views.add(new ViewSettings(layers).view(view));
        });
        if (views.isEmpty()) {
            views.add(new ViewSettings(inherited).view("default"));
        }
        if (top.get("ttl").isSet() && views.stream().allMatch(view -> view.snapshot() && !view.scoped())) {
            throw top.get("ttl").error(ViewSettings.NO_TTL);
        }
        return new Feed(name, InputSettings.read(top.get("input")), List.copyOf(views));
    }

    private static Setting compose(String name, String yaml) {
        try {
            var settings = LoadSettings.builder().setSchema(new CoreSchema()).build();
            checkBounds(name, new Parse(settings).parseString(yaml));
            return new Setting(
                    name, "", new Compose(settings).composeString(yaml).orElse(null));
        } catch (MarkedYamlEngineException e) {
            String line = Setting.line(e.getProblemMark());
            throw DeltagateException.setup(
                    "feed " + name + line + ": not valid YAML: " + e.getProblem() + noBreakSpace(yaml));
        } catch (YamlEngineException e) {
            throw DeltagateException.setup("feed " + name + ": not valid YAML: " + e.getMessage());
        }
    }

    /** Refuses YAML that is too deep or too large to build, going by the parser's events, which need no recursion. */
    private static void checkBounds(String feed, Iterable<Event> events) {
        var open = new ArrayDeque<OpenNode>();
        var sizes = new HashMap<Anchor, Long>();
        long size = 0;
        for (Event event : events) {
            if (event instanceof CollectionStartEvent start) {
                open.push(new OpenNode(start.getAnchor(), size++));
                // An alias inside its own anchor has no end.
                start.getAnchor().ifPresent(anchor -> sizes.put(anchor, LARGEST));
            } else if (event instanceof CollectionEndEvent) {
                OpenNode closed = open.pop();
                long own = size - closed.sizeBefore();
                closed.anchor().ifPresent(anchor -> sizes.put(anchor, own));
            } else if (event instanceof ScalarEvent scalar) {
                long own = scalar.getValue().length() + 1L;
                scalar.getAnchor().ifPresent(anchor -> sizes.put(anchor, own));
                size += own;
            } else if (event instanceof AliasEvent alias) {
                size += sizes.getOrDefault(alias.getAlias(), 0L);
            }
            if (open.size() > DEEPEST || size > LARGEST) {
                throw DeltagateException.setup("feed " + feed + Setting.line(event.getStartMark())
                        + (size > LARGEST
                                ? ": its aliases repeat without end, or make it larger than " + (LARGEST >> 20)
                                        + " MiB; write the settings out"
                                : ": it is nested more than " + DEEPEST
                                        + " deep; look for brackets that are never closed"));
            }
        }
    }

    /** Text copied from a web page or a chat has these. They cannot be seen, and the parser stumbles a line later. */
    private static String noBreakSpace(String yaml) {
        int at = yaml.indexOf('\u00A0');
        return at < 0
                ? ""
                : "; line " + yaml.substring(0, at + 1).lines().count() + " has a no-break space, so retype its spaces";
    }
}
