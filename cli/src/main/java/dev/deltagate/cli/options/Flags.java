package dev.deltagate.cli.options;

import dev.deltagate.core.base.DeltagateException;
import java.util.stream.IntStream;

/** Checks on combinations of options. picocli's groups would slow every start and say less. */
public final class Flags {
    private Flags() {}

    public static void atMostOne(String names, boolean... given) {
        if (IntStream.range(0, given.length).filter(index -> given[index]).count() > 1) {
            throw DeltagateException.setup("give only one of " + names);
        }
    }
}
