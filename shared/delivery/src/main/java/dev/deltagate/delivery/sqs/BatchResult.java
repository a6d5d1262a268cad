package dev.deltagate.delivery.sqs;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What became of a batch. It holds no record values but those inside the messages.
 *
 * @param left the messages that must stay in the queue, each group's in order; all others can be deleted
 * @param retryAfter when those are worth another try
 * @param delivered how many, by feed
 * @param refused how many went to the dead-letter queue, by feed
 * @param problems why messages were refused or left, for the log
 */
public record BatchResult(
        List<ReceivedMessage> left,
        Duration retryAfter,
        Map<String, Integer> delivered,
        Map<String, Integer> refused,
        Set<String> problems) {}
