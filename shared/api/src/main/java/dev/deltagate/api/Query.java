package dev.deltagate.api;

import dev.deltagate.core.base.DeltagateException;
import org.jspecify.annotations.Nullable;

/** A route's one query parameter. Anything else is refused, so that a misspelt {@code dryRun} sends nothing. */
record Query(String name, @Nullable String value) {
    static Query of(Route route, String query) {
        String name = route.parameter;
        if (query.isEmpty()) {
            return new Query(name, null);
        }
        if (name.isEmpty()) {
            throw DeltagateException.input(route + " takes no query parameters");
        }
        if (!query.startsWith(name + "=") || query.contains("&")) {
            throw DeltagateException.input("the only query parameter of " + route + " is " + name
                    + ", spelt exactly so, given once and with a value");
        }
        return new Query(name, query.substring(name.length() + 1));
    }

    /** Takes Python's {@code True} as well. */
    boolean flag() {
        if (value != null && !value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw DeltagateException.input(name + " is true or false");
        }
        return Boolean.parseBoolean(value);
    }

    int count(int usual, int most) {
        int count = value == null ? usual : value.matches("[0-9]{1,9}") ? Integer.parseInt(value) : 0;
        if (count < 1 || count > most) {
            throw DeltagateException.input(name + " is a number from 1 to " + most);
        }
        return count;
    }
}
