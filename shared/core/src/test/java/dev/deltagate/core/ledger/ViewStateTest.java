package dev.deltagate.core.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.feed.View;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewStateTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            key: Sku                                  | key [sku]               | all fields, hash sha256
            {}                                        | key []                  | all fields, hash sha256
            {key: [b, 'a, c'], ignore: [z, 'x]']}     | key [b, a\\, c]         | all but [x], z], hash sha256
            {dedupe: {by: [b, a]}, hash: md5}         | key []                  | fields [a, b], hash md5
            {key: a, normalize: {a: [trim, number]}}  | key [a], normalize [a] by [trim, number] | \
            all fields, normalize [a] by [trim, number], hash sha256
            {key: a, fields: d, normalize: {d: ['date(MMM d, yyyy[ HH:mm])', trim], e: trim}} | key [a] | \
            fields [d], normalize [d] by [date(MMM d, yyyy[ HH:mm]), trim], normalize [e] by [trim], hash sha256
            """)
    void theProseOfVersion1IsReadAsSettings(String yaml, String key, String content) {
        View view = FeedFile.parse("items", yaml).views().get(0);

        assertThat(version1(key, content).settings()).isEqualTo(FingerprintSettings.of(view));
    }

    @Test
    void anUnfinishedChangeOfSettingsStaysUnfinished() {
        ViewState state = version1("key [a], normalize [a] by [trim]", "an unfinished change of settings");

        assertThat(state.unfinished()).isTrue();
        assertThat(state.settings().describeKey()).isEqualTo("key [a], normalize [a] by [trim]");
    }

    @Test
    void aLaterVersionIsRefusedWhateverItsShape() {
        assertThatThrownBy(() -> ViewState.fromJson("{\"version\":99,\"settings\":[]}"))
                .hasMessageContainingAll("view-state", "upgrade deltagate");
    }

    private static ViewState version1(String key, String content) {
        var snapshot = Map.of("number", 1, "run", "r", "columns", List.of(), "header", true);
        return ViewState.fromJson(Json.write(Map.of(
                "version", 1, "generation", 0, "key", key, "content", content, "newest", "", "snapshot", snapshot)));
    }
}
