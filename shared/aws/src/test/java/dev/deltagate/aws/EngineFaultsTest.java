package dev.deltagate.aws;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.report.Status;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.emulators.Call;
import dev.deltagate.emulators.Fault;
import dev.deltagate.emulators.Reply;
import dev.deltagate.emulators.Target;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The promise, with faults on the wire and the SDK's own retries in between. */
class EngineFaultsTest extends EngineWire {
    private static final int SEEDS = Integer.getInteger("deltagate.seeds", 1);

    /** With two values to choose from, records often return to an earlier state. */
    private void edit(Random random) {
        for (int i = 0; i < 120; i++) {
            source.compute("P" + random.nextInt(300), (key, old) -> switch (random.nextInt(4)) {
                case 0 -> null;
                case 1 -> "a";
                default -> "b";
            });
        }
    }

    private void runOrFailRetryably() {
        try {
            assertThat(run().status()).isEqualTo(Status.APPLIED);
        } catch (DeltagateException e) {
            assertThat(e.kind().retryable()).as(e.getMessage()).isTrue();
        }
    }

    private void heal() {
        dynamo.heal();
        sqs.heal();
    }

    @ParameterizedTest(name = "fifo = {0}")
    @ValueSource(booleans = {true, false})
    void withThreePercentOfAnswersFailingOrLostOneCleanRunMakesTheTargetEqualTheSource(boolean fifo) {
        if (!fifo) {
            queue = emulators.newStandardQueue();
            target = Target.bySequence();
        }
        double share = Double.parseDouble(System.getProperty("deltagate.faults", "0.03"));
        fill(300);
        for (int seed = 1; seed <= SEEDS; seed++) {
            var random = new Random(seed);
            dynamo.inject(random.nextLong(), share);
            sqs.inject(random.nextLong(), share);
            for (int day = 0; day < 6; day++) {
                edit(random);
                runOrFailRetryably();
            }
            heal();
            run();
            assertThat(replay()).as("seed %d", seed).isEqualTo(source);
        }
        assertThat(List.of(dynamo.faults(), sqs.faults())).doesNotContain(0L);
        assertSettled();
    }

    /** The first such request does its work; then nothing answers, and the source goes back to how it was. */
    @ParameterizedTest
    @ValueSource(strings = {"PutItem", "SendMessageBatch", "BatchWriteItem"})
    void anOutageFollowedByARevertLosesNothing(String action) {
        fill(20);
        run();
        source.replaceAll((key, value) -> "b");
        source.remove("P0");
        source.put("extra", "b");
        var down = new AtomicBoolean();
        Function<Call, Reply> outage = call -> {
            if (down.get()) {
                return call.error(400, "Outage");
            }
            boolean starts = call.action().equals(action) && !call.text().contains("#documents");
            return starts && !down.getAndSet(true) ? Fault.DROP.strike(call) : call.forward();
        };
        dynamo.hook(outage);
        sqs.hook(outage);
        assertFails(Kind.UNAVAILABLE, this::run);

        heal();
        source.clear();
        fill(20);
        run();
        assertSettled();
    }

    @Test
    void theNextWriterWaitsOutAWriteThatMayStillLand() {
        fill(1);
        run();
        var late = new AtomicReference<Call>();
        dynamo.hook(call ->
                call.action().equals("BatchWriteItem") && late.compareAndSet(null, call) ? Reply.LOST : call.forward());
        source.put("P0", "b");
        run();

        // The lost attempt lands well inside its lease, but long after a writer that did not wait would be done.
        long landing = scheduler.now() + 15_000;
        dynamo.hook(call -> {
            Call pending = scheduler.now() >= landing ? late.getAndSet(null) : null;
            if (pending != null) {
                pending.forward();
            }
            return call.forward();
        });
        source.put("P0", "c");
        run();
        assertThat(late.get()).as("still on its way after the next write").isNull();

        source.put("P0", "b");
        assertThat(run().total(Verdict.CHANGED)).isEqualTo(1);
        assertSettled();
    }

    @Test
    void aFifoQueueDropsNoneOfABackAndForth() {
        for (String value : List.of("a", "b", "a", "b")) {
            source.put("P0", value);
            run();
        }
        assertThat(emulators.drain(queue)).hasSize(4);
    }

    @Test
    void aThrottledFirstLoadFinishesAndSendsEachRecordOnce() {
        queue = emulators.newStandardQueue();
        fill(300);
        dynamo.inject(1, 0.3, Fault.THROTTLE, Fault.PARTIAL);
        sqs.inject(2, 0.3, Fault.THROTTLE, Fault.PARTIAL);

        assertThat(run().total(Verdict.NEW)).isEqualTo(300);
        assertThat(emulators.drain(queue)).hasSize(300);
    }
}
