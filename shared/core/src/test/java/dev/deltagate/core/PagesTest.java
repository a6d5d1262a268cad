package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.report.CommitResult;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import java.util.List;
import org.junit.jupiter.api.Test;

class PagesTest {
    private final Rig rig = new Rig("key: sku");

    @Test
    void theAnswerFollowsThePagesOrder() {
        rig.run("sku,qty", "P1,1", "P2,1");

        assertThat(rig.page(Mode.APPLY, "sku,qty", "P3,1", "P2,2", ",1", "P1,1", "P3,1")
                        .records())
                .map(marks -> marks.get("default").verdict())
                .containsExactly(Verdict.NEW, Verdict.CHANGED, Verdict.REJECTED, Verdict.UNCHANGED, Verdict.DUPLICATE);
    }

    @Test
    void aSnapshotTakesPagesOnlyIfAllowedAndTheyNeverDelete() {
        rig.settings("{key: sku, snapshot: true}").run("sku", "P1");
        assertThatThrownBy(() -> rig.page(Mode.APPLY, "sku", "P2")).hasMessageContaining("allow-pages");

        rig.settings("{key: sku, snapshot: true, allow-pages: true}").page(Mode.APPLY, "sku", "P2");
        assertThat(rig.sent()).containsExactly("new P2");
    }

    @Test
    void onlyACommitSettlesACheckedRecord() {
        rig.run("sku,qty", "P1,1");
        assertThat(check("P1,2")).isNotNull();
        assertThat(rig.sent()).isEmpty();
        String token = check("P1,1");

        assertThat(commit(token)).isEqualTo(new CommitResult(1, 0));
        assertThat(commit(token)).as("a repeat").isEqualTo(new CommitResult(1, 0));
        assertThat(check("P1,1")).isNull();
    }

    @Test
    void aSupersededTokenBringsTheRecordUpAgain() {
        String older = check("P1,1");
        commit(check("P1,2"));

        assertThat(commit(older)).isEqualTo(new CommitResult(0, 1));
        assertThat(check("P1,2")).isNotNull();
    }

    @Test
    void oneBadTokenRefusesTheWholeCommit() {
        String token = check("P1,1");
        for (int cut = 0; cut < token.length() - 1; cut++) {
            String damaged =
                    token.substring(0, cut) + (token.charAt(cut) == '_' ? 'A' : '_') + token.substring(cut + 1);
            assertThatThrownBy(() -> commit(token, damaged)).hasMessageContaining("tokens[1]");
        }
        assertThatThrownBy(() ->
                        rig.engine.commit(FeedFile.parse("other", "key: sku"), List.of(token), Resources.NO_DEADLINE))
                .hasMessageContaining("feed other");
        assertThat(check("P1,1")).isNotNull();
    }

    @Test
    void aWindowCountsFromTheCommit() {
        rig.settings("dedupe: {window: 1h}");
        String first = check("P1,1");
        assertThat(check("P1,1")).isNotNull();
        commit(first);

        assertThat(check("P1,1")).isNull();
    }

    private String check(String row) {
        return rig.page(Mode.CHECK, "sku,qty", row)
                .records()
                .get(0)
                .get("default")
                .token();
    }

    private CommitResult commit(String... tokens) {
        return rig.engine.commit(rig.feed, List.of(tokens), Resources.NO_DEADLINE);
    }
}
