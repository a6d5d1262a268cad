package dev.deltagate.core.runtime;

/** Told how far a run is, from any thread. */
@FunctionalInterface
public interface Progress {
    Progress NONE = (phase, more, total) -> {};

    /**
     * Reports work done.
     *
     * @param more rows read, shards planned or records applied since the last call
     * @param total how many the phase has in all, or -1 if that is not known
     */
    void advance(Phase phase, long more, long total);

    /** The phases, in order. With several views, the last two come once per view. */
    enum Phase {
        READING,
        PLANNING,
        APPLYING
    }
}
