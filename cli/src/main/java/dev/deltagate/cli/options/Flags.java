package dev.deltagate.cli.options;

import dev.deltagate.core.base.DeltagateException;

/** Checks on combinations of options. picocli's groups would slow every start and say less. */
public final class Flags {
    private Flags() {}

    public static void atMostOne(String names, boolean... given) {
        int count = 0;
        for (boolean each : given) {
            count += each ? 1 : 0;
        }
        if (count > 1) {
            throw DeltagateException.setup("give only one of " + names);
        }
    }
}
