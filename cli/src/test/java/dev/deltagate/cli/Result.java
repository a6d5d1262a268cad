package dev.deltagate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.cli.command.Exit;
import dev.deltagate.core.base.Json;
import java.util.List;
import java.util.Map;

/** What a command printed, and its exit status. */
record Result(int status, String out, String err) {
    /** "op key" for each message, sorted. */
    static List<String> labels(List<String> messages) {
        return messages.stream()
                .map(line -> (Map<?, ?>) Json.read(Object.class, line))
                .map(it -> it.get("op") + " "
                        + String.join(
                                ",",
                                ((Map<?, ?>) it.get("key"))
                                        .values().stream().map(Object::toString).toList()))
                .sorted()
                .toList();
    }

    Result expect(int expected) {
        assertThat(status).as(err).isEqualTo(expected);
        assertThat(err).doesNotContain("\tat ", "internal error", "SLF4J");
        return this;
    }

    /** The changes of a command that succeeded. */
    List<String> sent() {
        return labels(expect(Exit.DONE).out().lines().toList());
    }

    /** Checks for one message and no output. */
    void refused(int expected, String... words) {
        expect(expected);
        assertThat(out).isEmpty();
        assertThat(err).startsWith("deltagate: ").hasLineCount(1).contains(words);
    }
}
