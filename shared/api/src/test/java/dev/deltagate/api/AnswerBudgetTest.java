package dev.deltagate.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.Limits;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswerBudgetTest {
    @Test
    void aFullPageOfAnOrdinaryFeedCanBeChecked() {
        var rig = new Rig("key: [id]");

        var answer = rig.post("check", Rig.array(Limits.PAGE_RECORDS, i -> "{'id':'%036d'}".formatted(i)));

        assertThat(answer.tokens()).hasSize(Limits.PAGE_RECORDS);
    }

    @ParameterizedTest
    @CsvSource({
        "records?dryRun=true, 32, 1,    key: [id]",
        "check,                1, 2000, key: [id]",
        "check,                4, 1,    'key: [id]\ntrack-fields: true'",
        "check,                4, 1,    'dedupe: {window: 1h}'"
    })
    void thePageSizeThatARefusalAdvisesFits(String route, int views, int keyLength, String settings) {
        var rig = new Rig(settings + views(views));
        IntFunction<String> record = i -> "{'id':'" + "k".repeat(keyLength) + i + "','a':1,'b':2,'c':3}";

        String detail = rig.post(route, Rig.array(keyLength > 1 ? 2_000 : 10_000, record))
                .refused(413);

        rig.assertUntouched();
        int advised = Integer.parseInt(detail.replaceAll(".*at most (\\d+) .*", "$1"));
        Response answer = rig.post(route, Rig.array(advised, record)).response();
        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.fits()).isTrue();
        assertThat(answer.body().length()).isBetween(3 << 20, (4 << 20) + 20_000);
    }

    @Test
    void reasonsGiveWayToVerdicts() {
        var rig = new Rig("key: [id]\nrequired: [" + "n".repeat(700) + "]");

        var answer = rig.post("records", Rig.array(Limits.PAGE_RECORDS, i -> "{'id':" + i + "}"));

        assertThat(answer.response().fits()).isTrue();
        assertThat(answer.verdicts()).hasSize(Limits.PAGE_RECORDS).containsOnly("rejected");
    }

    private static String views(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "view" + i + ": {}")
                .collect(Collectors.joining(", ", "\nviews: {", "}"));
    }
}
