package dev.deltagate.api;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Fingerprinter;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.record.Cells;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.source.RowWriter;
import dev.deltagate.core.source.Source;
import java.util.List;

/**
 * Passes rows on, and refuses a page whose verdicts and tokens might not fit an answer. It takes every record for a
 * change, so a page that is accepted once is accepted always.
 */
final class AnswerBudget implements RowWriter {
    /** Leaves room in a function's 6 MiB for the report, and for escaping the quotes. */
    private static final int BYTES = 4 << 20;

    private static final int PER_RECORD = "{'index':9999,'views':{}},".length();
    private static final int PER_VIEW = "'':{'verdict':'duplicate'},".length();
    private static final int PER_TOKEN = ",'token':''".length();
    /** A token's fingerprint, sequence, checksum and lengths. */
    private static final int TOKEN_BYTES = 60;
    /** A time window's key is a digest, as text. */
    private static final int WINDOW_KEY_BYTES = 43;

    private final Feed feed;
    private final RowWriter rows;
    private final int perRecord;
    /** Per view, if there are tokens. */
    private final List<Fingerprinter> fingerprinters;

    private final Encoder cells = new Encoder();
    private final Encoder key = new Encoder();
    private final Row row = new Row();
    private long spent;
    private int records;

    AnswerBudget(Feed feed, Mode mode, RowWriter rows) {
        this.feed = feed;
        this.rows = rows;
        perRecord = PER_RECORD
                + feed.views().stream()
                        .mapToInt(view -> PER_VIEW + view.name().length())
                        .sum();
        fingerprinters = mode == Mode.CHECK
                ? feed.views().stream().map(Fingerprinter::new).toList()
                : List.of();
    }

    @Override
    public void header(Columns columns, long line) {
        rows.header(columns, line);
    }

    @Override
    public void value(Value value) {
        rows.value(value);
        if (!fingerprinters.isEmpty()) {
            Cells.write(cells, value);
        }
    }

    @Override
    public void end(Columns columns, long line) {
        rows.end(columns, line);
        for (int i = 0; i < fingerprinters.size(); i++) {
            row.moveTo(columns, cells.array(), 0);
            spent += token(feed.views().get(i), fingerprinters.get(i));
        }
        count();
    }

    @Override
    public void discard() {
        rows.discard();
        cells.resize(0);
    }

    @Override
    public void skipped(long lines) {
        rows.skipped(lines);
    }

    @Override
    public void malformed(long line, String reason) {
        rows.malformed(line, reason);
        count();
    }

    private int token(View view, Fingerprinter fingerprinter) {
        if (fingerprinter.screen(row, key) != null) {
            return 0;
        }
        int bytes = TOKEN_BYTES + feed.name().length() + view.name().length();
        bytes += view.keyed() ? key.size() : WINDOW_KEY_BYTES;
        if (view.trackFields()) {
            bytes += fingerprinter.fieldDigests(row, new Key(key.toArray())).array().length;
        }
        return PER_TOKEN + bytes * 4 / 3;
    }

    private void count() {
        cells.resize(0);
        spent += perRecord;
        // Past the limit on records, the engine has the better message.
        if (spent > BYTES && records < Limits.PAGE_RECORDS) {
            throw DeltagateException.limit("the answer to this page could pass the limit of " + (BYTES >> 20)
                    + " MiB; send at most " + records + " such records at a time");
        }
        records++;
    }

    /** A page under the budget. The engine reads to the end before it writes, so a refusal changes nothing. */
    record Page(String uri, Source page, Mode mode) implements Source {
        @Override
        public void read(Feed feed, RowWriter rows) {
            page.read(feed, new AnswerBudget(feed, mode, rows));
        }
    }
}
