package dev.deltagate.core.internal.work;

import dev.deltagate.core.bytes.Bytes;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.spool.BlockWriter;
import org.jspecify.annotations.Nullable;

/**
 * A row or key that needs work after the plan: a change to apply, or a duplicate or reject to put out.
 *
 * @param key {@link #NO_KEY} if there is none
 * @param stored the entry that the verdict rests on
 * @param row as {@code Row.writeTo} wrote it, less the length; empty if there is none or it is not needed
 * @param reason why the row was set aside
 */
@SuppressWarnings("EnumOrdinal") // A spool is written and read within one run.
public record WorkItem(
        Key key, Intent intent, @Nullable Entry stored, Verdict verdict, Position position, Bytes row, String reason)
        implements BlockWriter.Content {
    public static final Key NO_KEY = Key.of("");
    private static final Intent.Kind[] KINDS = Intent.Kind.values();
    private static final Verdict[] VERDICTS = Verdict.values();
    private static final Intent ROW = Intent.of(Intent.Kind.RECORD);

    /** An intent about a key that no row stands behind. */
    public static WorkItem of(Key key, Intent intent) {
        return new WorkItem(key, intent, null, Verdict.UNCHANGED, Position.NONE, Bytes.EMPTY, "");
    }

    public static WorkItem aside(Key key, Verdict verdict, Position position, Bytes row, String reason) {
        return new WorkItem(key, ROW, null, verdict, position, row, reason);
    }

    public WorkItem judged(@Nullable Entry against, Verdict outcome, String why) {
        return new WorkItem(key, intent, against, outcome, position, row, why);
    }

    /** Whether the verdict is one of the report's counts. */
    public boolean counts() {
        return intent.isRow() || verdict == Verdict.DELETED;
    }

    @Override
    public void write(Encoder out) {
        out.sized(key.utf8()).tag(intent.kind().ordinal());
        out.sized(intent.fingerprint().array())
                .sized(intent.previous().array())
                .sized(intent.fields().array())
                .number(intent.stamp());
        if (stored == null) {
            out.tag(0);
        } else {
            out.tag(1).raw(stored.encode());
        }
        position.write(out.tag(verdict.ordinal()));
        out.sized(row.array()).text(reason);
    }

    static WorkItem read(Decoder in) {
        return new WorkItem(
                new Key(in.sized()),
                new Intent(KINDS[in.tag()], in.bytes(), in.bytes(), in.bytes(), in.number()),
                in.tag() == 0 ? null : Entry.decode(in),
                VERDICTS[in.tag()],
                Position.read(in),
                in.bytes(),
                in.text());
    }
}
