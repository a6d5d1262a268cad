package dev.deltagate.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.run.Run;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Crashes a run at each of its requests in turn: before it, after it, and with it still on its way. */
class CrashPointTest {
    private static final List<String> SKUS = Product.SKUS;
    private static final List<Product> BEFORE = List.of(row(0, "A"), row(1, "A"), row(3, "A"));
    private static final List<Product> AFTER = List.of(row(0, "B"), row(2, "B"), row(3, "A"));
    private static final List<Fault> CRASHES = Stream.of(
                    Fault.Kind.CRASH_BEFORE, Fault.Kind.CRASH_AFTER, Fault.Kind.CRASH_LATE)
            .map(kind -> kind.of(9_000))
            .toList();

    @ParameterizedTest
    @EnumSource
    void aFile(Setup setup) {
        crashEverywhere(setup, script -> {}, client -> client.file(Upload.of(AFTER)));
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatRecoversFromACrash(Setup setup) {
        crashEverywhere(
                setup,
                script ->
                        script.with(Fault.Call.WRITE, Fault.Kind.CRASH_AFTER, 0).file(Upload.of(AFTER)),
                client -> client.file(Upload.of(BEFORE)));
    }

    @ParameterizedTest
    @EnumSource(names = {"TTL", "SNAPSHOT", "WINDOW"})
    void aCheckAndItsCommit(Setup setup) {
        crashEverywhere(
                setup, script -> {}, client -> client.write(client.check(AFTER)).accept(client));
    }

    @Test
    void resends() {
        crashEverywhere(Setup.SNAPSHOT, script -> {}, client -> {
            Target target = client.world().targets.get(0);
            client.resend(target, SKUS.get(2));
            client.resendAll(target);
        });
    }

    @Test
    void aStagedRun() {
        crashEverywhere(Setup.SNAPSHOT, script -> {}, client -> client.staged(Upload.of(AFTER)));
    }

    @Test
    void aRunThatFailsAnywhereCanBeRepeated() {
        int requests = 0;
        for (boolean failed = true; failed; requests++) {
            Script script = prepared(Setup.SNAPSHOT, none -> {});
            Client client = script.with(Faults.atNth(call -> true, requests, Fault.Kind.FAIL_BEFORE.of(0)));
            Run run = client.newRun(Upload.of(AFTER), false);
            failed = client.file(Upload.of(AFTER), run).isEmpty();
            script.client().resendRun(run.id());
            script.settle(AFTER);
        }
        assertThat(requests).isGreaterThan(5);
    }

    private static void crashEverywhere(Setup setup, Consumer<Script> prelude, Consumer<Client> work) {
        int[] requests = {0};
        Faults counting = call -> {
            requests[0]++;
            return Fault.NONE;
        };
        work.accept(prepared(setup, prelude).with(counting));
        assertThat(requests[0]).isGreaterThan(5);
        for (int nth = 0; nth < requests[0]; nth++) {
            for (Fault crash : CRASHES) {
                for (List<Product> source : List.of(BEFORE, AFTER)) {
                    Script script = prepared(setup, prelude);
                    work.accept(script.with(Faults.atNth(call -> true, nth, crash)));
                    script.settle(source);
                }
            }
        }
    }

    /** Leaves the entries due for renewal. */
    private static Script prepared(Setup setup, Consumer<Script> prelude) {
        var script = new Script(setup, 1 << 20);
        script.file(BEFORE);
        script.world.time.pause(Setup.TTL_MILLIS + 60_000);
        prelude.accept(script);
        return script;
    }

    private static Product row(int key, String value) {
        return new Product(SKUS.get(key), value, value);
    }
}
