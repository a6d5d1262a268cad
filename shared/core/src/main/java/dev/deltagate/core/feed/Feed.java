package dev.deltagate.core.feed;

import dev.deltagate.core.base.DeltagateException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One source's checked settings. {@link FeedFile} makes them. */
public record Feed(String name, Input input, List<View> views) {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]{0,63}");

    public Feed {
        checkName("feed", name);
    }

    /** Feed and view names become parts of paths and table keys, so they hold no separator of either. */
    public static boolean isName(String name) {
        return NAME.matcher(name).matches();
    }

    /** For looking a feed up, before its name becomes part of a path. */
    public static void requireKnownName(String name) {
        if (!isName(name)) {
            throw DeltagateException.notFound("there is no such feed, and that is not a feed's name");
        }
    }

    static void checkName(String what, String name) {
        if (!isName(name)) {
            throw DeltagateException.setup("\"" + name + "\" cannot be a " + what
                    + " name: use up to 64 letters, digits, '.', '_' and '-', starting with a letter or digit");
        }
    }

    /** Every field that a setting names, in any view, keys first. */
    public Set<String> fieldNames() {
        var names = new LinkedHashSet<String>();
        views.forEach(view -> names.addAll(view.key()));
        views.forEach(view -> names.addAll(view.fieldNames()));
        return names;
    }

    public Feed with(Input other) {
        return new Feed(name, other, views);
    }

    public View view(String viewName) {
        return views.stream()
                .filter(view -> view.name().equals(viewName))
                .findFirst()
                .orElseThrow(() -> DeltagateException.input("feed " + name + " has no view \"" + viewName
                        + "\"; its views are " + views.stream().map(View::name).toList()));
    }

    /** The view named, or else every view that has a key. */
    public List<View> keyedViews(@Nullable String viewName) {
        List<View> keyed = (viewName == null ? views : List.of(view(viewName)))
                .stream().filter(View::keyed).toList();
        if (keyed.isEmpty()) {
            throw DeltagateException.input((viewName == null ? "feed " + name : "view " + viewName)
                    + " has no key, so the ledger holds none of its keys");
        }
        return keyed;
    }

    /**
     * The views that a typed key is meant for. One view's key would be a stranger in a view with another.
     *
     * @param option how the caller's user names a view
     */
    public List<View> viewsSharingAKey(@Nullable String viewName, String option) {
        List<View> keyed = keyedViews(viewName);
        if (keyed.stream().map(View::key).distinct().count() > 1) {
            throw DeltagateException.input(
                    "the views of feed " + name + " have different keys; choose one with " + option + ": "
                            + String.join(", ", keyed.stream().map(View::name).toList()));
        }
        return keyed;
    }
}
