package dev.deltagate.formats.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.record.Value;
import dev.deltagate.formats.io.LastLines;
import dev.deltagate.formats.io.Lines;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.io.TextInput;
import dev.deltagate.formats.io.UnlocatedError;
import dev.deltagate.formats.nested.RecordEmitter;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads JSON Lines. Each line is parsed by itself, so a broken one costs only that record. */
public final class JsonLinesReader {
    /** The start of an array of objects, or of an object spread over lines. */
    private static final Pattern DOCUMENT = Pattern.compile("\\s*+(\\[\\s*+[{\\]]|\\{[ \\t]*+[\\r\\n]\\s*+\")");

    private final ReadContext context;
    private final Lines lines;
    private final RecordEmitter records;
    private final JsonValues values = new JsonValues(Limits.RECORD_BYTES);

    private long count;

    private JsonLinesReader(ReadContext context, TextInput text) {
        this.context = context;
        lines = new Lines(context, text);
        records = new RecordEmitter(context);
    }

    public static void read(ReadContext context, TextInput text) throws IOException {
        if (context.input().records() != null
                || DOCUMENT.matcher(text.peek(256)).lookingAt()) {
            JsonReader.read(context, text);
            return;
        }
        var reader = new JsonLinesReader(context, text);
        while (reader.lines.advance()) {
            reader.readLine();
            reader.count++;
            if (reader.lines.isUnfinished()) {
                context.rows().unfinished();
            }
        }
        LastLines.finish(context, text, reader.lines.number() + 1, reader.count, reader::leaveOut);
    }

    private void leaveOut(String text, long line) throws IOException {
        lines.moveTo(text, line);
        try (JsonParser parser = JsonValues.FACTORY.createParser(text)) {
            if (parse(parser) instanceof Value.Members record) {
                context.rows().leftOut(records.cells(record, line), line);
            }
        } catch (JsonProcessingException ignored) {
            // A trailer need not be JSON.
        }
    }

    private void readLine() throws IOException {
        int length = lines.end() - lines.start();
        try (JsonParser parser = JsonValues.FACTORY.createParser(lines.chars(), lines.start(), length)) {
            try {
                Value record = parse(parser);
                if (record != null) {
                    records.emit(record, lines.number());
                } else {
                    reject("more follows the record; put each on a line of its own");
                }
            } catch (JsonProcessingException e) {
                DeltagateException error = JsonValues.explain(e, parser);
                if (e instanceof StreamConstraintsException) {
                    throw context.at(lines.number(), error);
                }
                if (lines.isUnfinished() && (JsonValues.isCutOff(e) || isOpenObject())) {
                    throw context.refuse(lines.number(), "the last line is not whole JSON, so the file seems cut off");
                }
                reject(String.valueOf(error.getMessage()));
            }
        }
    }

    /** The line's value, or null if it has more than one. */
    private @Nullable Value parse(JsonParser parser) throws IOException {
        try {
            Value record = parser.nextToken() == null ? null : values.read(parser);
            return parser.nextToken() == null ? record : null;
        } catch (UnlocatedError e) {
            throw context.at(lines.number(), e.error());
        }
    }

    private boolean isOpenObject() {
        String line = lines.text().strip();
        return line.startsWith("{") && !line.endsWith("}");
    }

    private void reject(String reason) {
        context.rows().cell(lines.chars(), lines.start(), lines.end() - lines.start());
        context.rows().malformed(lines.number(), reason);
    }
}
