package dev.deltagate.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.ledger.Ledger;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Schedules that break simpler designs. docs/guarantees.md says which. */
class KnownSchedulesTest {
    private static final List<Product> A = Script.A;
    private static final List<Product> B = Script.B;
    private static final long PAST_RENEWAL = Setup.TTL_MILLIS + 100_000;

    @Test
    void aCrashBeforeSendingLosesNothing() {
        var script = new Script(Setup.KEYED);
        script.file(A);
        script.with(Fault.Call.SEND, Fault.Kind.CRASH_BEFORE, 0).file(Upload.of(B));

        script.settle(B);
        assertThat(script.delivered()).containsExactly("A", "B");
    }

    @Test
    void theSourceReturnsAfterASendAndACrash() {
        var script = new Script(Setup.KEYED);
        script.file(A);
        script.with(Fault.Call.SEND, Fault.Kind.CRASH_AFTER, 0).file(Upload.of(B));

        script.settle(A);
        assertThat(script.delivered()).containsExactly("A", "B", "A");
    }

    @Test
    void twoSimultaneousSubmissionsPassOnce() {
        var script = new Script(Setup.KEYED);
        script.file(A);
        script.race(
                () -> script.with(Fault.Call.GET, Fault.Kind.STALL_AFTER, 20).page(Upload.of(B)), () -> script.file(B));
        script.settle(B);
        assertThat(script.delivered()).containsExactly("A", "B");
    }

    @Test
    void aPlanMadeDuringALeaseClaimsAfterItsRelease() {
        var script = new Script(Setup.KEYED);
        script.file(A);
        script.race(
                () -> script.with(Fault.Call.SEND, Fault.Kind.LATENCY, 20).page(Upload.of(B)),
                () -> script.with(Fault.Call.GET, Fault.Kind.STALL_AFTER, 40).page(Upload.of(B)));

        script.settle(B);
        assertThat(script.delivered()).containsExactly("A", "B");
    }

    @Test
    void aTakeoverThatReadTheHeadBeforeAReleaseIsRefused() {
        var script = new Script(Setup.KEYED);
        script.file(A);
        script.race(
                () -> script.with(Fault.Call.RELEASE, Fault.Kind.STALL_BEFORE, 60_000)
                        .page(Upload.of(B)),
                () -> {
                    script.world.time.pause(59_000);
                    script.with(Fault.Call.CLAIM, Fault.Kind.SLOW, 5_000).page(Upload.of(B));
                });

        script.settle(B);
        assertThat(script.delivered()).containsExactly("A", "B");
    }

    @Test
    void aCrashBetweenTakeoverAndMarksKeepsTheDoubt() {
        var script = new Script(Setup.KEYED);
        script.file(A);
        script.with(Fault.Call.SEND, Fault.Kind.CRASH_AFTER, 0).file(Upload.of(B));
        List<Product> neighbour = List.of(new Product(Script.NEIGHBOUR, "A", "A"));
        script.with(Fault.Call.CLAIM, Fault.Kind.CRASH_AFTER, 0).page(Upload.of(neighbour));

        script.settle(A);
        assertThat(script.delivered()).containsExactly("A", "B", "A");
    }

    @Test
    void aNewKeyThatWasSentBeforeACrashIsDeleted() {
        var script = new Script(Setup.SNAPSHOT);
        script.file(A);
        var grown = List.of(A.get(0), new Product(Script.NEIGHBOUR, "B", "A"));
        script.with(Fault.Call.SEND, Fault.Kind.CRASH_AFTER, 0).file(Upload.of(grown));

        script.settle(A);
        assertThat(script.delivered()).containsExactly("A", "B", "-");
    }

    @Test
    void aRenewalRacesAChange() {
        var script = new Script(Setup.TTL);
        script.file(A);
        script.world.time.pause(PAST_RENEWAL);
        Faults slowWrite = Faults.at(Fault.Call.WRITE, Fault.Kind.SLOW, 5_000);
        var renewal = new ArrayList<Fault.Call>();
        script.race(
                () -> script.with(call -> {
                            renewal.add(call);
                            return slowWrite.next(call);
                        })
                        .page(Upload.of(A)),
                () -> script.file(B));

        script.settle(A);
        assertThat(renewal).contains(Fault.Call.WRITE).doesNotContain(Fault.Call.SEND);
        assertThat(script.delivered()).containsExactly("A", "B", "A");
    }

    @Test
    void aRenewalThatTurnsIntoAChangeCarriesItsRecord() {
        var script = new Script(Setup.VIEWS);
        List<Product> other = List.of(new Product(Script.KEY, "A", "B"));
        script.file(A);
        script.world.time.pause(PAST_RENEWAL);
        script.race(
                () -> script.with(Fault.Call.CLAIM, Fault.Kind.STALL_BEFORE, 20).page(Upload.of(A)),
                () -> script.file(other));
        script.settle(A);

        assertThat(script.world.targets.get(1).delivered)
                .extracting(Delivered::row)
                .containsExactly(A.get(0), other.get(0), A.get(0));
    }

    @Test
    void aResendArrivesWhileAHolderIsAboutToCommit() {
        var script = new Script(Setup.KEYED);
        script.race(
                () -> script.with(Fault.Call.WRITE, Fault.Kind.LATENCY, 20).file(Upload.of(A)),
                () -> script.client().resend(script.target(), Script.KEY));

        script.settle(A);
        assertThat(script.delivered()).containsExactly("A", "A");
    }

    @Test
    void aResendOfAllKeysArrivesWhileAHolderIsAboutToCommit() {
        var script = new Script(Setup.KEYED);
        script.race(
                () -> script.with(Fault.Call.WRITE, Fault.Kind.LATENCY, 20).file(Upload.of(A)),
                () -> script.client().resendAll(script.target()));

        script.settle(A);
        assertThat(script.delivered()).containsExactly("A", "A");
    }

    @Test
    void aResendOfAllKeysCoversAnEntryThatOnlyItsOwnClockHasExpired() {
        var script = new Script(Setup.TTL);
        script.file(A);
        Host ahead = script.world.host(2 * Setup.TTL_MILLIS, 0);
        new Client(script.world, ahead, Faults.NONE).resendAll(script.target());

        script.settle(A);
        assertThat(script.delivered()).containsExactly("A", "A");
    }

    @Test
    void aSnapshotWaitsForAWriteThatMayRestartAMissingKeysCount() {
        var script = new Script(Setup.PATIENT_SNAPSHOT);
        List<Product> other = List.of(new Product(Script.NEIGHBOUR, "B", "A"));
        script.file(List.of(A.get(0), other.get(0)));
        script.with(Fault.Call.WRITE, Fault.Kind.CRASH_AFTER, 0).file(Upload.of(other));
        script.with(Fault.Call.SEND, Fault.Kind.CRASH_AFTER, 0).page(Upload.of(A));
        long crashed = script.world.time.now();

        script.file(other);
        assertThat(script.world.time.now() - crashed).isGreaterThan(Ledger.CALL_MILLIS);
        script.file(other);
        assertThat(script.delivered()).endsWith("-");
    }

    @ParameterizedTest
    @EnumSource(names = {"RETRY_LATE", "FAIL_LATE", "CRASH_LATE"})
    void aTimedOutWriteCannotLandAfterTheNextWriters(Fault.Kind timeout) {
        var script = new Script(Setup.KEYED);
        script.with(Fault.Call.WRITE, timeout, 9_000).file(Upload.of(A));
        script.file(B);
        script.world.time.pause(Ledger.CALL_MILLIS);

        script.settle(A);
        assertThat(script.delivered()).containsExactly("A", "B", "A");
    }

    @Test
    void aValueThatReturnsWithinFiveMinutesPassesFifoDedup() {
        var script = new Script(Setup.KEYED);
        List.of(A, B, A, B).forEach(script::file);

        script.settle(B);
        assertThat(script.delivered()).containsExactly("A", "B", "A", "B");
    }

    @Test
    void aSinkThatBlocksPastTheLeaseKeepsIt() {
        var script = new Script(Setup.KEYED);
        script.race(
                () -> script.with(Fault.Call.SEND, Fault.Kind.BLOCK, 100_000).file(Upload.of(A)), () -> script.file(A));

        script.settle(A);
        assertThat(script.delivered()).containsExactly("A");
    }

    @Test
    void aCacheSeesAnotherHostsWrite() {
        var script = new Script(Setup.KEYED, 1 << 20);
        List.of(A, A, A).forEach(script::file);
        assertThat(script.with(Fault.Call.GET, Fault.Kind.CRASH_BEFORE, 0).file(Upload.of(A)))
                .as("served from the cache")
                .isPresent();
        new Client(script.world, script.world.host(0, 0), Faults.NONE).file(Upload.of(B));

        script.settle(A);
        assertThat(script.delivered()).containsExactly("A", "B", "A");
    }

    @Test
    void theCommitOfASupersededTokenBringsTheRecordUpAgain() {
        var script = new Script(Setup.KEYED);
        List<Client.Permit> permits = script.client().check(B);
        script.file(A);
        script.client().write(permits).accept(script.client());

        script.settle(A);
        assertThat(script.delivered()).containsExactly("A", "A");
    }

    @Test
    void anOrderThatIsRetriedAfterACrashKeepsItsId() {
        var script = new Script(Setup.WINDOW);
        script.with(Fault.Call.SEND, Fault.Kind.CRASH_AFTER, 0).page(Upload.of(A));
        script.with(Fault.Call.SEND, Fault.Kind.CRASH_AFTER, 0).page(Upload.of(A));

        script.settle(A);
        assertThat(script.delivered()).containsExactly("A");
    }

    @Test
    void aRetryThatFailsLateInTheWindowKeepsItsIdPastTheWindowsEnd() {
        var script = new Script(Setup.WINDOW);
        script.with(Fault.Call.SEND, Fault.Kind.CRASH_BEFORE, 0).page(Upload.of(A));
        script.world.time.pause(110_000);
        script.with(Fault.Call.SEND, Fault.Kind.CRASH_AFTER, 0).page(Upload.of(A));
        script.world.time.pause(40_000);

        script.settle(A);
        assertThat(script.delivered()).containsExactly("A");
    }

    @Test
    void anOrderAWindowAfterAFailedAttemptIsAnother() {
        var script = new Script(Setup.WINDOW);
        script.with(Fault.Call.SEND, Fault.Kind.CRASH_AFTER, 0).page(Upload.of(A));
        script.world.time.pause(130_000);

        script.settle(A);
        assertThat(script.delivered()).containsExactly("A", "A");
    }
}
