package dev.deltagate.core.sink;

import java.util.List;

/** Hands messages to whatever delivers them. Thread-safe. */
@FunctionalInterface
public interface Sink {
    /**
     * Returns once every message is durably accepted or refused for good. Fingerprints are stored only afterwards, so a
     * crash in between repeats a message instead of losing it. No two of the messages are changes to one key, so a
     * queue may take them in any order; a file keeps the order given.
     *
     * @param beforeCall run before each request, from any thread; it throws if the lease is lost
     * @return the messages that can never be accepted as they are
     * @throws dev.deltagate.core.base.DeltagateException if some may not have been accepted; repeating the call is safe
     */
    List<Refusal> publish(List<Message> messages, Runnable beforeCall);

    /** A message that was not sent. The reason holds no record values. */
    record Refusal(String id, String reason) {}
}
