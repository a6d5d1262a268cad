package dev.deltagate.api;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.record.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The members of a JSON body. A null one counts as missing. */
record BodyArguments(Map<String, Value> members) {
    static BodyArguments of(Value body, List<String> known) {
        String hint = "the body is a JSON object, and its members may be " + String.join(", ", known);
        if (!(body instanceof Value.Members object)) {
            throw DeltagateException.input(hint);
        }
        for (String name : object.members().keySet()) {
            if (!known.contains(name)) {
                throw DeltagateException.input(hint + ", but not \"" + name + "\"");
            }
        }
        return new BodyArguments(object.members());
    }

    static DeltagateException missing(String name) {
        return DeltagateException.input("the body lacks " + name);
    }

    Optional<Value> value(String name) {
        return Optional.ofNullable(members.get(name)).filter(value -> value != Value.Nothing.NULL);
    }

    Optional<String> text(String name) {
        return typed(name, Value.Text.class, "a string").map(Value.Text::text);
    }

    Optional<List<Value>> items(String name) {
        return typed(name, Value.Items.class, "an array").map(Value.Items::items);
    }

    boolean flag(String name) {
        return typed(name, Value.Bool.class, "true or false")
                .map(Value.Bool::truth)
                .orElse(false);
    }

    private <T extends Value> Optional<T> typed(String name, Class<T> type, String expected) {
        Optional<Value> value = value(name);
        if (value.isPresent() && !type.isInstance(value.get())) {
            throw DeltagateException.input(name + " must be " + expected);
        }
        return value.map(type::cast);
    }
}
