package dev.deltagate.core.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.runtime.SystemScheduler;
import org.junit.jupiter.api.Test;

class SharedDocumentTest {
    private final Documents documents = new MemoryLedger().documents();
    private final SharedDocument<Count> shared = SharedDocument.of(
            documents,
            new SystemScheduler() {
                @Override
                public void sleep(long millis) {}
            },
            new SharedDocument.Place(new Documents.Folder("items", "test"), "count", 0),
            StoredFormat.DOCUMENT,
            new Count(0));

    @Test
    void aChangeIsAppliedAgainToWhatARivalStored() {
        SharedDocument.Revision<Count> stale = shared.read();
        shared.update(count -> new Count(10));

        assertThat(shared.update(stale, Count::next).value()).isEqualTo(new Count(11));
    }

    @Test
    void aWriterThatAlwaysLosesGivesUp() {
        assertThatThrownBy(() -> shared.update(count -> {
                    shared.update(Count::next);
                    return new Count(-1);
                }))
                .isInstanceOfSatisfying(
                        DeltagateException.class, e -> assertThat(e.kind()).isEqualTo(DeltagateException.Kind.BUSY));
    }

    public record Count(int value) {
        Count next() {
            return new Count(value + 1);
        }
    }
}
