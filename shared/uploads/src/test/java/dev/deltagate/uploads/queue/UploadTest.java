package dev.deltagate.uploads.queue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.run.Mode;
import dev.deltagate.uploads.inbox.ObjectVersion;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UploadTest {
    private final Upload fresh =
            Upload.of("stock", "run", new ObjectVersion("b", "k", null, "e", 1), "1", Mode.APPLY, false, 0);

    @Test
    void anUploadMovesOnlyAsItsStateAllows() {
        Upload held = fresh.begun().runningIn("arn").ended(Status.HELD, null);
        Upload done = held.released(Mode.FORCE, 1).begun().ended(Status.APPLIED, null);

        assertThat(List.of(held, done)).noneMatch(Upload::waiting);
        assertThatThrownBy(() -> fresh.ended(Status.APPLIED, null)).hasMessageContaining("from NEW to DONE");
        assertThatThrownBy(held::begun).hasMessageContaining("from HELD to RUNNING");
        assertThatThrownBy(() -> done.released(Mode.FORCE, 2)).hasMessageContaining("from DONE to RELEASED");
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0, 0,    ,       , NEW",
        "1, 1, 0,    ,       , RUNNING",
        "1, 1, 0, arn,       , HANDED_OVER",
        "1, 0, 9,    ,       , POSTPONED",
        "1, 0, 0,    ,       , RELEASED",
        "1, 1, 0,    , held  , HELD",
        "1, 1, 0,    , failed, FAILED",
        "1, 1, 0,    , superseded, DONE"
    })
    void theCountersOfVersion1GiveTheState(
            int begun, int crashes, long notBefore, String execution, String outcome, UploadState state) {
        var tries = new HashMap<String, Object>(Map.of("begun", begun, "crashes", crashes, "notBefore", notBefore));
        tries.put("execution", execution);
        tries.put("outcome", outcome);
        var stored = new HashMap<>(Json.readMap(Json.write(fresh)));
        stored.remove("state");
        stored.putAll(Map.of("version", 1, "tries", tries));

        assertThat(Upload.fromJson(Json.write(stored)).state()).isEqualTo(state);
    }
}
