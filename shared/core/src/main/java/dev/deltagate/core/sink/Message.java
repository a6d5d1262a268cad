package dev.deltagate.core.sink;

import dev.deltagate.core.bytes.Bytes;

/**
 * A change, duplicate or reject, ready to send.
 *
 * @param id hexadecimal; the same when the same attempt is repeated
 * @param group hexadecimal; the same for all of a key's messages, which must stay in order
 * @param body one line of JSON in UTF-8, without a line end, holding only characters that SQS accepts
 */
public record Message(String id, String group, Bytes body) {}
