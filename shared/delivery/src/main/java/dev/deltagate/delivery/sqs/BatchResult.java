package dev.deltagate.delivery.sqs;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What became of a batch. It holds no record values but those inside the messages.
 *
 * @param left the messages that must stay in the queue, each group's in order
 * @param retryAfter when those are worth another try
 * @param delivered how many, by feed
 * @param refused how many were given up, by feed
 * @param refusedByOwn how many of those were for their feed's own target
 * @param problems why messages were refused or left, for the log
 */
public record BatchResult(
        List<ReceivedMessage> left,
        Duration retryAfter,
        Map<String, Integer> delivered,
        Map<String, Integer> refused,
        int refusedByOwn,
        List<String> problems) {

    /** Those of these messages that can be deleted. */
    public List<ReceivedMessage> settledOf(List<ReceivedMessage> messages) {
        Set<String> staying = left.stream().map(ReceivedMessage::id).collect(Collectors.toSet());
        return messages.stream()
                .filter(message -> !staying.contains(message.id()))
                .toList();
    }
}
