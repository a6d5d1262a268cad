package dev.deltagate.core.internal.apply;

import dev.deltagate.core.base.Slices;
import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Hasher;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.fingerprint.ShownFields;
import dev.deltagate.core.internal.plan.ViewRun;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.work.WorkItem;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Change;
import dev.deltagate.core.sink.Sink;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Turns one view's work items into {@link Change}s, and hands them to a sink. For one thread. */
public final class Publisher {
    private static final int ID_BYTES = 16;
    /** Bounds the memory that a large batch's changes take. */
    private static final int CHANGES_AT_ONCE = 16_384;

    private final Run run;
    private final View view;
    private final Parts parts;
    private final ViewRun viewRun;
    private final Consumer<List<Decision>> accepted;
    private final String groupPrefix;
    private final Hasher hasher = new Hasher(View.Hash.SHA256);
    private final ShownFields shown;
    private final Row window = new Row();
    private final Sink sink;

    /** Tells {@code accepted} of the changes that the sink has taken. */
    Publisher(Run run, ViewRun viewRun, Parts parts, Sink sink, Consumer<List<Decision>> accepted) {
        this.run = run;
        this.viewRun = viewRun;
        this.view = viewRun.view();
        this.shown = new ShownFields(view);
        this.parts = parts;
        this.sink = sink;
        this.accepted = accepted;
        this.groupPrefix = HexFormat.of().toHexDigits((run.feed().name() + "/" + view.name()).hashCode());
    }

    /** Sends the changes among the decisions, and returns all the decisions with their answers. */
    List<Decision> publish(List<Decision> decisions, Runnable beforeCall) {
        var answers = new ArrayList<Answer>();
        for (List<Decision> some :
                Slices.of(decisions.stream().filter(Decision::sends).toList(), CHANGES_AT_ONCE)) {
            answers.addAll(sink.publish(
                    some.stream().map(it -> change(it.item(), it.sequence())).toList(), beforeCall));
        }
        Iterator<Answer> next = answers.iterator();
        List<Decision> answered = decisions.stream()
                .map(it -> it.sends() ? it.answered(next.next()) : it)
                .toList();
        accepted.accept(answered.stream().filter(Decision::sends).toList());
        return answered;
    }

    /** Sends duplicates or rejects, and returns how many were not accepted. */
    long list(List<WorkItem> rows) {
        return sink.publish(rows.stream().map(row -> change(row, 0)).toList(), () -> {}).stream()
                .filter(answer -> answer.kind() != Answer.Kind.ACCEPTED)
                .count();
    }

    private Change change(WorkItem item, long sequence) {
        boolean byKey = view.usesLedger() && item.verdict().isChange();
        String id = id(item, sequence, byKey);
        Row record = item.row().isEmpty() ? null : shown.of(parts.open(item, window));
        List<String> changed = byKey && record != null ? viewRun.changedFields(item, record.columns()) : null;
        String group =
                byKey ? groupPrefix + HexFormat.of().toHexDigits(item.key().hashCode()) : id;
        var origin = new Change.Origin(
                run.id(), parts.uri(item.position()), item.position().line());
        Map<String, String> key = Keys.named(view, item.key());
        Bytes digest = item.intent().fingerprint();
        String why = item.reason();
        String feed = run.feed().name();
        return new Change(
                id, group, feed, view.name(), item.verdict(), key, sequence, digest, changed, why, record, origin);
    }

    /** Never from the content: FIFO queues would drop the second B of A, B, A, B. */
    private String id(WorkItem item, long sequence, boolean byKey) {
        Encoder input = hasher.start().text(byKey ? "key" : item.verdict().toString());
        input.text(run.feed().name()).text(view.name());
        if (byKey) {
            input.sized(item.key().utf8()).number(viewRun.classifier().firstAttempt(item.stored(), sequence));
        } else {
            item.position().write(input.text(run.id()).sized(item.key().utf8()));
        }
        return HexFormat.of().formatHex(hasher.finish(), 0, ID_BYTES);
    }
}
