package dev.deltagate.api;

import dev.deltagate.core.base.Labels;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What may follow {@code /feeds/{feed}/}. infra/openapi.yaml describes each. */
enum Route {
    RECORDS("POST", "dryRun"),
    CHECK("POST", ""),
    COMMIT("POST", ""),
    EXPLAIN("POST", ""),
    RESEND("POST", ""),
    RELEASE("POST", ""),
    RUNS("GET", "limit"),
    RUN("GET", "");

    final String method;
    /** The only query parameter that it takes; empty for none. */
    final String parameter;

    Route(String method, String parameter) {
        this.method = method;
        this.parameter = parameter;
    }

    static Optional<Route> of(List<String> segments) {
        if (segments.size() == 2 && segments.get(0).equals("runs")) {
            return Optional.of(RUN);
        }
        return Stream.of(values())
                .filter(it -> it != RUN && segments.equals(List.of(it.toString())))
                .findFirst();
    }

    @Override
    public String toString() {
        return Labels.of(this);
    }
}
