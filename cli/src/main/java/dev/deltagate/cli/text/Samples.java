package dev.deltagate.cli.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.sink.Message;
import dev.deltagate.core.sink.Sink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The first few changes of each view and kind, for a dry run's summary. */
public final class Samples {
    private static final int PER_KIND = 3;
    private static final int LONGEST = 100;

    /** The readers have enforced our own limits already. */
    private final JsonFactory json = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNameLength(Limits.RECORD_BYTES)
                    .maxNumberLength(Limits.RECORD_BYTES)
                    .build())
            .build();

    private final Map<String, List<String>> byKind = new LinkedHashMap<>();

    /** {@code prefix} tells one view's samples from another's. */
    public Sink watching(Sink sink, String prefix) {
        return (messages, beforeCall) -> {
            messages.forEach(message -> note(message, prefix));
            return sink.publish(messages, beforeCall);
        };
    }

    public synchronized List<String> lines() {
        var lines = new ArrayList<String>();
        byKind.forEach(
                (kind, samples) -> samples.forEach(sample -> lines.add("  for example, " + kind + " " + sample)));
        return lines;
    }

    private synchronized void note(Message message, String prefix) {
        try (JsonParser in = json.createParser(message.body().array())) {
            in.nextToken();
            while (in.nextToken() == JsonToken.FIELD_NAME && !in.currentName().equals("op")) {
                in.nextToken();
            }
            var samples = byKind.computeIfAbsent(prefix + in.nextTextValue(), kind -> new ArrayList<>());
            if (samples.size() < PER_KIND) {
                samples.add(describe(in));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads on up to the record, which may be huge. */
    private static String describe(JsonParser in) throws IOException {
        var text = new StringBuilder();
        while (in.nextToken() == JsonToken.FIELD_NAME) {
            String member = in.currentName();
            if (in.nextToken().isScalarValue()) {
                continue;
            }
            if (member.equals("key")) {
                text.append(String.join(",", values(in)));
            } else if (member.equals("changedFields")) {
                text.append(" (").append(String.join(", ", values(in))).append(')');
            } else if (text.isEmpty()) {
                // Without a key, the record is all there is to show.
                text.append(String.join(", ", values(in)));
            } else {
                break;
            }
        }
        return text.length() > LONGEST ? text.substring(0, LONGEST) + "…" : text.toString();
    }

    private static List<String> values(JsonParser in) throws IOException {
        var values = new ArrayList<String>();
        while (!in.nextToken().isStructEnd()) {
            if (in.currentToken().isScalarValue()) {
                values.add(in.getText());
            }
            in.skipChildren();
        }
        return values;
    }
}
