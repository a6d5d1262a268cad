package dev.deltagate.core.feed;

import dev.deltagate.core.base.DeltagateException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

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
}
