package dev.deltagate.delivery.target;

import java.util.function.Consumer;

/**
 * How long a {@link Sender} keeps trying.
 *
 * @param tries failures of one request before it is given up; throttling is not counted
 * @param lostRequests requests given up in a row before the target counts as down, and the rest are not tried
 * @param deadline the epoch millisecond after which no request starts
 * @param notices hears of long pauses, from any thread
 */
public record Patience(int tries, int lostRequests, long deadline, Consumer<String> notices) {

    /** For a run, which stops if it gives up. */
    public static Patience ofRun(long deadline, Consumer<String> notices) {
        return new Patience(6, 3, deadline, notices);
    }

    /** For messages, which go back to their queue. */
    public static Patience ofQueue(long deadline) {
        return new Patience(3, Integer.MAX_VALUE, deadline, notice -> {});
    }
}
