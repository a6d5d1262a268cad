package dev.deltagate.functions.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.core.runtime.Worker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each caller has an instance of the function to itself, as on Lambda. */
class ConcurrentCallersTest {
    /** Given, it also prints throughput and latency. */
    private static final Integer SECONDS = Integer.getInteger("deltagate.load.seconds");

    private static final int KEYS = 200;
    private static final int PAGE = 5;

    @Test
    void sixteenSubmissionsOfOneOrderPassOnce() {
        try (var site = new ApiStack("dedupe: {by: [customer, items], window: 30m}")) {
            var instances =
                    IntStream.range(0, 16).mapToObj(i -> site.instance()).toList();

            List<String> verdicts = together(
                    16,
                    caller -> instances
                            .get(caller)
                            .post("records", "[{'customer':'C1','items':['P1','P2'],'click':" + caller + "}]")
                            .verdicts());

            assertThat(Collections.frequency(verdicts, "new")).isEqualTo(1);
            assertThat(Collections.frequency(verdicts, "duplicate")).isEqualTo(15);
            assertThat(site.messages()).hasSize(1);
        }
    }

    @Test
    void thirtyTwoCallersOnOverlappingKeysLoseNothing() {
        try (var site = new ApiStack("key: [id]")) {
            var function = site.instance();
            function.post("records", page(IntStream.range(0, KEYS), key -> 0)).ok();
            var messages = new ArrayList<>(site.messages());
            var done = new AtomicBoolean();
            var consumer = new Worker(() -> {
                while (!done.get()) {
                    messages.addAll(site.messages());
                    new SystemScheduler().sleep(200);
                }
            });

            long start = System.nanoTime();
            long end = start + (SECONDS == null ? 3 : SECONDS) * 1_000_000_000L;
            List<Call> calls;
            try {
                calls = together(32, caller -> call(site.instance(), new Random(caller), end));
            } finally {
                done.set(true);
                consumer.await();
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            consumer.rethrow();
            messages.addAll(site.messages());

            assertThat(calls).extracting(Call::status).contains(200).isSubsetOf(200, 503);
            long refused = calls.stream().filter(call -> call.status() == 503).count();
            long changes = KEYS + calls.stream().mapToLong(Call::changes).sum();
            assertThat((long) messages.size()).isBetween(changes, changes + refused * PAGE);
            // A key whose ledger entry and target disagree would stay wrong after this page.
            Map<Integer, Integer> before = replay(messages);
            function.post("records", page(IntStream.range(0, KEYS), key -> 1 - before.get(key)))
                    .ok();
            messages.addAll(site.messages());
            assertThat(replay(messages))
                    .allSatisfy((key, value) -> assertThat(value).isEqualTo(1 - before.get(key)));
            if (SECONDS != null) {
                print(calls, refused, seconds);
            }
        }
    }

    private static List<Call> call(ApiStack.Instance function, Random random, long end) {
        var calls = new ArrayList<Call>();
        do {
            String page = page(random.ints(0, KEYS).distinct().limit(PAGE), key -> random.nextInt(2));
            long start = System.nanoTime();
            ApiStack.Result result = function.post("records", page);
            long millis = (System.nanoTime() - start) / 1_000_000;
            int changes = result.status() == 200 ? PAGE - Collections.frequency(result.verdicts(), "unchanged") : 0;
            calls.add(new Call(result.status(), millis, changes));
        } while (System.nanoTime() < end);
        return calls;
    }

    private static String page(IntStream keys, IntFunction<Integer> value) {
        return Json.write(
                keys.mapToObj(key -> Map.of("id", key, "v", value.apply(key))).toList());
    }

    /** What a consumer of the queue holds. */
    private static Map<Integer, Integer> replay(List<Map<String, Object>> messages) {
        var target = new HashMap<Integer, Integer>();
        var sequences = new HashMap<Integer, Long>();
        for (Map<String, Object> message : messages) {
            Map<?, ?> record = (Map<?, ?>) message.get("record");
            int key = (int) record.get("id");
            long sequence = (long) message.get("sequence");
            assertThat(sequence).isGreaterThan(sequences.getOrDefault(key, 0L));
            sequences.put(key, sequence);
            target.put(key, (int) record.get("v"));
        }
        return target;
    }

    private static <T> List<T> together(int callers, IntFunction<List<T>> work) {
        var start = new Phaser(callers);
        return new SystemScheduler()
                        .map(IntStream.range(0, callers).boxed().toList(), callers, caller -> {
                            start.arriveAndAwaitAdvance();
                            return work.apply(caller);
                        })
                        .stream()
                        .flatMap(List::stream)
                        .toList();
    }

    private static void print(List<Call> calls, long refused, double seconds) {
        long[] millis = calls.stream().mapToLong(Call::millis).sorted().toArray();
        System.err.printf(
                "%d pages of %d in %.0f s: %.1f pages/s, p50 %d ms, p99 %d ms, slowest %d ms, %d answered 503%n",
                millis.length,
                PAGE,
                seconds,
                millis.length / seconds,
                millis[millis.length / 2],
                millis[millis.length * 99 / 100],
                millis[millis.length - 1],
                refused);
    }

    private record Call(int status, long millis, int changes) {}
}
