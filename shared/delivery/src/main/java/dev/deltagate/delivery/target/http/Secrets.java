package dev.deltagate.delivery.target.http;

import dev.deltagate.core.base.DeltagateException;
import java.util.Map;
import java.util.Optional;

/** Gives the secrets that feed files name, and can be asked for nothing else. */
@FunctionalInterface
public interface Secrets {
    String PREFIX = "DELTAGATE_SECRET_";

    /** Throws {@code SETUP} if there is none of that name. */
    String get(String name);

    static Secrets inVariables(Map<String, String> variables) {
        return inVariables(variables, name -> {
            throw DeltagateException.setup(
                    "the target needs the secret " + name + "; set the variable " + PREFIX + name);
        });
    }

    static Secrets inVariables(Map<String, String> variables, Secrets otherwise) {
        return name -> Optional.ofNullable(variables.get(PREFIX + name)).orElseGet(() -> otherwise.get(name));
    }
}
