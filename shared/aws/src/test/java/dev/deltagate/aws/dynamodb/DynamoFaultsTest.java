package dev.deltagate.aws.dynamodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.deltagate.aws.Wire;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.ledger.Documents.Document;
import dev.deltagate.core.ledger.Documents.Folder;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.Ledger;
import dev.deltagate.core.ledger.Ledger.Swap;
import dev.deltagate.core.ledger.Ledger.Write;
import dev.deltagate.core.report.Usage;
import dev.deltagate.emulators.Call;
import dev.deltagate.emulators.Fault;
import dev.deltagate.emulators.Reply;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DynamoFaultsTest extends Wire {
    private static final Keyspace SCOPE = new Keyspace("feed", "default", 1);
    private static final Key KEY = Key.of("secret");
    private static final List<Write> ONE = List.of(new Write(KEY, Entry.RESEND));

    private final String table = emulators.newTable();
    private final Ledger ledger = new DynamoLedger(aws, table);

    private static List<Key> keys(int count) {
        return IntStream.range(0, count).mapToObj(i -> Key.of("k" + i)).toList();
    }

    private static List<Write> writes(List<Key> keys) {
        return keys.stream().map(key -> new Write(key, Entry.RESEND)).toList();
    }

    @ParameterizedTest
    @EnumSource(names = {"ERROR", "ERROR_AFTER", "DROP"})
    void reportsAHiddenRetryAfterAnUnknownOutcome(Fault fault) {
        dynamo.failNext("BatchWriteItem", 1, fault);
        assertThat(ledger.write(SCOPE, ONE, LEASED)).containsExactly(KEY.shard());
        assertThat(ledger.get(SCOPE, List.of(KEY))).containsOnlyKeys(KEY);
    }

    /** A cut answer had its status line, so its work was over. */
    @ParameterizedTest
    @EnumSource(names = {"THROTTLE", "PARTIAL", "CUT"})
    void reportsNothingAfterAKnownOutcome(Fault fault) {
        dynamo.failNext("BatchWriteItem", 2, fault);
        assertThat(ledger.write(SCOPE, ONE, LEASED)).isEmpty();
        assertThat(dynamo.count("BatchWriteItem")).isEqualTo(3);
        assertThat(ledger.get(SCOPE, List.of(KEY))).containsOnlyKeys(KEY);
    }

    /** Takes a call's whole timeout. */
    @Test
    void reportsAWriteThatTimedOutAndMayStillLand() {
        var held = new AtomicReference<Call>();
        var over = new Semaphore(0);
        dynamo.hook(call -> {
            if (!held.compareAndSet(null, call)) {
                return call.forward();
            }
            over.acquireUninterruptibly();
            return Reply.LOST;
        });
        assertThat(ledger.write(SCOPE, ONE, LEASED)).containsExactly(KEY.shard());
        over.release();

        ledger.write(SCOPE, List.of(new Write(KEY, null)), LEASED);
        held.get().forward();
        assertThat(ledger.get(SCOPE, List.of(KEY)))
                .as("why the lease must lapse")
                .containsOnlyKeys(KEY);
    }

    @Test
    void anUnknownOutcomeTaintsOnlyTheShardsOfItsRequest() {
        dynamo.failNext("BatchWriteItem", 1, Fault.DROP);
        assertThat(ledger.write(SCOPE, writes(keys(1000)), LEASED)).hasSizeBetween(1, 4);
    }

    @Test
    void finishesBatchesThatAreOnlyEverHalfDone() {
        dynamo.hook(call -> call.text().split("\"sk\"").length > 2 ? Fault.PARTIAL.strike(call) : call.forward());
        var keys = keys(130);
        assertThat(ledger.write(SCOPE, writes(keys), LEASED)).isEmpty();
        assertThat(ledger.get(SCOPE, keys)).containsOnlyKeys(keys);
        assertThat(dynamo.writeUnits()).isEqualTo(130);
        assertThat(dynamo.readUnits()).isEqualTo(130);
    }

    @Test
    void neverTakesAnUnprocessedKeyForAnAbsentOne() {
        dynamo.inject(1, 1, Fault.PARTIAL);
        assertFails(Kind.UNAVAILABLE, () -> ledger.get(SCOPE, List.of(KEY))).hasMessageContaining("capacity");
    }

    @Test
    void outlastsTheSdksPatienceWithThrottlingAndChecksTheLeaseAgain() {
        var left = new AtomicInteger(7);
        dynamo.hook(call -> left.getAndDecrement() > 0
                ? call.error(400, "ProvisionedThroughputExceededException")
                : call.forward());
        var checks = new AtomicInteger();
        assertThat(ledger.write(SCOPE, ONE, checks::incrementAndGet)).isEmpty();
        assertThat(checks).hasValue(2);
    }

    @Test
    void doesNotRetryUnprocessedItemsOnceTheLeaseIsLost() {
        dynamo.inject(1, 1, Fault.PARTIAL);
        var lost = new IllegalStateException();
        assertThatThrownBy(() -> ledger.write(SCOPE, ONE, () -> {
                    if (dynamo.requests() > 0) {
                        throw lost;
                    }
                }))
                .isSameAs(lost);
        assertThat(dynamo.requests()).isEqualTo(1);
    }

    @Test
    void aSwapWhoseAnswerWasLostIsToldOnlyByTheHead() {
        var head = new Head(5, 77, 0, 0, List.of(), 0, 0);
        dynamo.failNext("PutItem", 1, Fault.DROP);
        assertThat(ledger.swap(SCOPE, List.of(new Swap(3, 0, head)))).isEmpty();
        assertThat(ledger.heads(SCOPE, List.of(3))).isEqualTo(Map.of(3, head));
    }

    @Test
    void aReplaceRecognisesItsOwnLostWrite() {
        dynamo.failNext("PutItem", 1, Fault.DROP);
        assertThat(ledger.documents().replace(new Folder("feed", "state"), new Document("a", 1, "mine", 0)))
                .isTrue();
    }

    @Test
    void readsStronglyAndFollowsAnEmptyPage() {
        ledger.write(SCOPE, ONE, LEASED);
        var requests = new CopyOnWriteArrayList<String>();
        dynamo.hook(call -> {
            requests.add(call.text());
            return requests.size() > 1 ? call.forward() : Reply.json(200, """
                    {"Items":[],"LastEvaluatedKey":{"pk":{"S":"feed/default/1/%d"},"sk":{"S":"a"}}}""".formatted(KEY.shard()));
        });
        var found = new CopyOnWriteArrayList<Key>();
        ledger.scan(SCOPE, KEY.shard(), (key, entry) -> found.add(key));
        ledger.get(SCOPE, List.of(KEY));

        assertThat(found).containsExactly(KEY);
        assertThat(requests).hasSize(3).allMatch(request -> request.contains("\"ConsistentRead\":true"));
    }

    @Test
    void storesATtlInEpochSecondsOnlyWhereThereIsOne() {
        var expiring = new Write(Key.of("soon"), Entry.RESEND.expiring(4_000_000_000L));
        ledger.write(SCOPE, List.of(ONE.get(0), expiring), LEASED);

        var items = emulators.dynamo().scan(scan -> scan.tableName(table)).items();
        assertThat(items.stream().filter(item -> item.containsKey("ttl")))
                .singleElement()
                .matches(item -> item.get("ttl").n().equals("4000000000"));
        assertThat(items.stream().filter(item -> !item.containsKey("ttl")))
                .singleElement()
                .satisfies(item -> assertThat(item).containsOnlyKeys("pk", "sk", "v"));
    }

    @Test
    void keepsSortKeysWithinTheLimitInBytesThatTheEmulatorDoesNotCheck() {
        ledger.write(SCOPE, writes(List.of(Key.of("€".repeat(342)))), LEASED);
        assertThat(emulators.dynamo().scan(scan -> scan.tableName(table)).items())
                .singleElement()
                .matches(item -> item.get("sk").s().length() == 65);
    }

    @Test
    void metersWhatTheEmulatorBills() {
        Usage before = aws.meter().mark();
        ledger.write(SCOPE, writes(keys(60)), LEASED);
        ledger.get(SCOPE, keys(10));
        ledger.scan(SCOPE, Key.of("k1").shard(), (key, entry) -> {});
        ledger.swap(SCOPE, List.of(new Swap(1, 0, Head.NONE)));
        ledger.swap(SCOPE, List.of(new Swap(1, 9, Head.NONE)));

        Usage usage = aws.meter().since(before);
        assertThat(usage.dynamoRequests()).isEqualTo(dynamo.requests()).isEqualTo(7);
        assertThat(usage.readUnits()).isEqualTo(dynamo.readUnits()).isEqualTo(11);
        assertThat(usage.writeUnits()).as("with the failed condition").isEqualTo(62);
        assertThat(usage.usd()).isCloseTo((11 * 0.125 + 62 * 0.625) / 1e6, within(1e-9));
    }

    @Test
    void namesAMissingOrUnfitTable() {
        assertFails(Kind.SETUP, () -> new DynamoLedger(aws, "absent").heads(SCOPE, List.of(0)))
                .hasMessageContaining("table absent does not exist");
        assertFails(Kind.SETUP, () -> new DynamoLedger(aws, "no name!"));
        var unfit = new DynamoLedger(aws, emulators.newTable("id", "sk"));
        assertFails(Kind.SETUP, () -> unfit.heads(SCOPE, List.of(0))).hasMessageContaining("\"pk\"");
        assertFails(Kind.SETUP, () -> unfit.scan(SCOPE, 0, (key, entry) -> {}));
        assertFails(Kind.SETUP, () -> unfit.write(SCOPE, ONE, LEASED));
    }

    @ParameterizedTest
    @CsvSource({
        "AccessDeniedException, SETUP, grant the permission",
        "UnrecognizedClientException, SETUP, credentials",
        "ExpiredTokenException, SETUP, credentials",
        "SomethingNew, UNAVAILABLE, SomethingNew"
    })
    void saysWhatToDoAboutARefusal(String code, Kind kind, String advice) {
        dynamo.hook(call -> call.error(400, code));
        assertFails(kind, () -> ledger.get(SCOPE, List.of(KEY))).hasMessageContainingAll(table, advice);
    }

    @Test
    void keepsWhatTheServiceQuotesOutOfExceptions() {
        dynamo.hook(call -> Reply.json(400, "{\"__type\":\"ValidationException\",\"message\":\"bad: secret\"}"));
        assertFails(Kind.UNAVAILABLE, () -> ledger.write(SCOPE, ONE, LEASED))
                .hasMessageNotContaining("secret")
                .hasNoCause();
    }

    @Test
    void anUnreachableServiceIsWorthAnotherTry() {
        dynamo.hook(call -> Reply.LOST);
        assertFails(Kind.UNAVAILABLE, () -> ledger.heads(SCOPE, List.of(0))).hasMessageContaining("no answer");
    }
}
