package dev.deltagate.core.sink;

import dev.deltagate.core.bytes.Bytes;

/**
 * A {@link Change} as text, with its id and group.
 *
 * @param body one line of JSON in UTF-8, without a line end, holding only characters that SQS accepts
 */
public record Message(String id, String group, Bytes body) {}
