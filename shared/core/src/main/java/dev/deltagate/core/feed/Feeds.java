package dev.deltagate.core.feed;

/** Where feed files are kept. Thread-safe. */
@FunctionalInterface
public interface Feeds {
    /**
     * Returns a feed's current settings.
     *
     * @throws dev.deltagate.core.base.DeltagateException {@code NOT_FOUND} if there is no such feed or the name could not
     *     be one, {@code SETUP} if its file is wrong
     */
    Feed get(String name);
}
