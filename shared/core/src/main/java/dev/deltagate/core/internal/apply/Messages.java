package dev.deltagate.core.internal.apply;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.FieldDigests;
import dev.deltagate.core.fingerprint.Hasher;
import dev.deltagate.core.internal.plan.Classifier;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.record.RowJson;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.sink.Message;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;

/** Renders one view's items as the messages of docs/messages.md. For one thread. */
public final class Messages {
    public static final int VERSION = 1;
    private static final int ID_BYTES = 16;

    private final Run run;
    private final View view;
    private final Parts parts;
    private final Classifier classifier;
    private final String groupPrefix;
    private final Hasher hasher = new Hasher(View.Hash.SHA256);
    private final RowJson writer = new RowJson();
    private final Row window = new Row();

    public Messages(Run run, View view, Parts parts) {
        this.run = run;
        this.view = view;
        this.parts = parts;
        this.classifier = new Classifier(view, 0);
        this.groupPrefix = HexFormat.of().toHexDigits((run.feed().name() + "/" + view.name()).hashCode());
    }

    public Message change(WorkItem item, long sequence) {
        String id = view.usesLedger() ? ledgerId(item, sequence) : rowId(item);
        String group = view.usesLedger()
                ? groupPrefix + HexFormat.of().toHexDigits(item.key().hashCode())
                : id;
        return new Message(id, group, writer.render(json -> {
            start(json, id);
            json.writeStringField("op", item.verdict().toString());
            writeKey(json, item);
            json.writeNumberField("sequence", sequence);
            if (item.verdict() != Verdict.DELETED) {
                json.writeStringField("fingerprint", item.wish().fingerprint().hex());
                writeChangedFields(json, item);
            }
            finish(json, item);
        }));
    }

    /** A duplicate or a reject. */
    public Message aside(WorkItem item) {
        String id = rowId(item);
        return new Message(id, id, writer.render(json -> {
            start(json, id);
            json.writeStringField("verdict", item.verdict().toString());
            json.writeStringField("reason", item.reason());
            writeKey(json, item);
            finish(json, item);
        }));
    }

    /** Never from the content: FIFO queues would drop the second B of A, B, A, B. */
    private String ledgerId(WorkItem item, long sequence) {
        idInput("key").sized(item.key().utf8()).number(classifier.firstAttempt(item.stored(), sequence));
        return id();
    }

    private String rowId(WorkItem item) {
        item.position()
                .write(idInput(item.verdict().toString())
                        .text(run.id())
                        .sized(item.key().utf8()));
        return id();
    }

    private Encoder idInput(String kind) {
        return hasher.start().text(kind).text(run.feed().name()).text(view.name());
    }

    private String id() {
        return HexFormat.of().formatHex(hasher.finish(), 0, ID_BYTES);
    }

    private void start(JsonGenerator json, String id) throws IOException {
        json.writeStartObject();
        json.writeNumberField("version", VERSION);
        json.writeStringField("id", id);
        json.writeStringField("feed", run.feed().name());
        json.writeStringField("view", view.name());
    }

    private void writeKey(JsonGenerator json, WorkItem item) throws IOException {
        if (!view.keyed() || item.key().utf8().length == 0) {
            json.writeNullField("key");
            return;
        }
        List<String> values = item.key().parts(view.key().size() > 1);
        json.writeObjectFieldStart("key");
        for (int i = 0; i < values.size(); i++) {
            json.writeStringField(view.key().get(i), values.get(i));
        }
        json.writeEndObject();
    }

    private void writeChangedFields(JsonGenerator json, WorkItem item) throws IOException {
        Entry stored = item.stored();
        List<String> changed = view.trackFields() && stored != null
                ? FieldDigests.changed(
                        stored.fields(),
                        item.wish().fields(),
                        parts.open(item, window).columns())
                : null;
        if (changed != null) {
            json.writeFieldName("changedFields");
            json.writeArray(changed.toArray(new String[0]), 0, changed.size());
        }
    }

    private void finish(JsonGenerator json, WorkItem item) throws IOException {
        if (!item.row().isEmpty()) {
            json.writeFieldName("record");
            RowJson.write(json, parts.open(item, window));
        }
        json.writeObjectFieldStart("source");
        json.writeStringField("run", run.id());
        json.writeStringField("uri", parts.uri(item.position()));
        if (item.position().isRow()) {
            json.writeNumberField("line", item.position().line());
        }
        json.writeEndObject();
        json.writeEndObject();
    }
}
