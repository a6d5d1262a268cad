package dev.deltagate.core.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.sink.Message;
import org.jspecify.annotations.Nullable;

/**
 * A message as a consumer reads it.
 *
 * @param row null for a delete
 */
record Delivered(
        String id, String group, String sku, @Nullable Product row, long sequence) {
    /** Cuts the few members out of the text, since parsing would double a schedule's cost. */
    static Delivered of(Message message) {
        String body = new String(message.body().array(), UTF_8);
        String sku = member(body, "\"sku\":\"", '"');
        Product row = body.contains("\"op\":\"deleted\"")
                ? null
                : new Product(sku, member(body, "\"a\":\"", '"'), member(body, "\"b\":\"", '"'));
        return new Delivered(
                message.id(), message.group(), sku, row, Long.parseLong(member(body, "\"sequence\":", ',')));
    }

    @Override
    public String toString() {
        return (row == null ? "delete " + sku : row) + " sequence " + Traces.clock(sequence) + " id "
                + id.substring(0, 6);
    }

    private static String member(String body, String opening, char closing) {
        int found = body.indexOf(opening);
        int start = found + opening.length();
        return found < 0 ? "" : body.substring(start, body.indexOf(closing, start));
    }
}
