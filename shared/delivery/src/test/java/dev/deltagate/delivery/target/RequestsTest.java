package dev.deltagate.delivery.target;

import static dev.deltagate.delivery.target.Outcome.Kind.ACCEPTED;
import static dev.deltagate.delivery.target.Outcome.Kind.REFUSED;
import static dev.deltagate.emulators.Webhook.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.feed.View;
import dev.deltagate.emulators.Reply;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What reaches the target. */
class RequestsTest extends TargetRig {
    @Test
    void aKeyStaysOneSegmentOrOneQueryValue() {
        String target =
                "concurrency: 1\nupsert: {method: PUT, path: '/p/{SKU}', item: '1'}\ndelete: {method: DELETE, path: '/p?sku=eq.{sku}&x=1'}";

        assertThat(kinds(
                        target,
                        upsert("../a b/?é#%2e*$1"),
                        upsert(".."),
                        upsert("."),
                        upsert(""),
                        upsert("..."),
                        delete("a&x=2+"),
                        delete("..")))
                .containsExactly(ACCEPTED, REFUSED, REFUSED, REFUSED, ACCEPTED, ACCEPTED, ACCEPTED);
        assertThat(requests())
                .containsExactly(
                        "DELETE /p?sku=eq.a%26x%3D2%2B&x=1",
                        "DELETE /p?sku=eq...&x=1", "PUT /p/..%2Fa%20b%2F%3F%C3%A9%23%252e%2A%241 1", "PUT /p/... 1");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
record.nested => {"n":null,"l":[1,2.5,true],"big":12345678901234567890.123456789}
{"q": record.NAME} => {"q":"a\\",\\"admin\\":true"}
[decimal(record.price), decimal(record.blank), decimal(record.nested.big)] => [19.90,null,12345678901234567890.123456789]
[decimal(record.price) * 100 + "0.1" - 1, int(decimal(record.price) * 100)] => [1989.10,1990]
[decimal(record.price) > 19.8, decimal("1.0") == decimal(1), string(decimal(" 1e3 "))] => [true,true,"1000"]
[record.nested.l[0] * 2, record.nested.l[1] > 2, record.price + "!", string(record.nested.l[0])] => [2,true,"19.90!","1"]
{"op": op, "id": id, "n": sequence, "k": key, ?"x": record.?absent} => {"op":"new","id":"id1","n":7,"k":{"sku":"A"}}
[" a b".trim().upperAscii().split(" "), base64.encode(b"a"), regex.replace("a1", "[0-9]", "#")] => [["A","B"],"YQ==","a#"]
cel.bind(x, math.greatest(1, 2), [x, timestamp("2027-01-02T03:00:00Z")]) => [2,"2027-01-02T03:00:00Z"]
""")
    void mapsAsValuesAndKeepsEveryDigit(String item, String body) {
        send("upsert: {method: POST, item: '" + item + "'}", upsert("A", """
{"name": "a\\",\\"admin\\":true", "price": "19.90", "blank": "",
"nested": {"n": null, "l": [1, 2.5, true], "big": 12345678901234567890.123456789}}"""));

        assertThat(server.accepted()).containsExactly(body);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", batch: 5, results: all-or-nothing"})
    void aRecordThatCannotBeMappedIsRefusedAlone(String batching) {
        List<Outcome> outcomes = send(
                "upsert: {method: POST, item: 'decimal(record.price)'" + batching + "}",
                upsert("A", "{\"price\":\"n/a\"}"),
                upsert("B", "{\"price\":\"1\"}"),
                upsert("C", "{}"));

        assertThat(outcomes).extracting(Outcome::kind).containsExactly(REFUSED, ACCEPTED, REFUSED);
        assertThat(outcomes.get(0).explanation()).contains("\"n/a\" is not a number");
        assertThat(outcomes.get(0).reason()).doesNotContain("n/a");
        assertThat(server.requests()).hasSize(1);
    }

    @Test
    void batchesAreBoundedByCountAndByBytes() {
        String target =
                "concurrency: 1\nupsert: {method: POST, item: key.sku, body: '{\"all\": items}', batch: 3, batch-bytes: 24, results: all-or-nothing}";

        send(target, upserts("a", "b", "c", "d", "eeeeeeee", "f", "g".repeat(30)));

        assertThat(server.accepted())
                .containsExactly(
                        "{\"all\":[\"a\",\"b\",\"c\"]}",
                        "{\"all\":[\"d\",\"eeeeeeee\"]}",
                        "{\"all\":[\"f\"]}",
                        "{\"all\":[\"" + "g".repeat(30) + "\"]}");
    }

    @Test
    void anItemThatIsAListGivesSeveralLines() {
        send(
                "headers: {X-Api-Version: '3'}\nupsert: {method: POST, encoding: ndjson, batch: 5, item: '[key, record.sku]', results: all-or-nothing}",
                upserts("a\nb", "c"));

        assertThat(server.accepted()).containsExactly("{\"sku\":\"a\\nb\"}\n\"a\\nb\"\n{\"sku\":\"c\"}\n\"c\"\n");
        assertThat(server.requests().get(0).headers())
                .containsEntry("Content-Type", "application/x-ndjson")
                .containsEntry("X-Api-Version", "3");
    }

    @Test
    void aCreateWhoseAnswerIsLostIsNotRepeated() {
        script = request -> switch (request.number()) {
            case 1 -> status(404);
            case 2 -> status(429);
            case 3 -> Reply.LOST;
            default -> status(200);
        };

        assertThat(kinds(
                        "upsert: {method: PUT, path: '/p/{sku}', item: key.sku}\ncreate: {method: POST, path: /p}",
                        upsert("A")))
                .containsExactly(ACCEPTED);
        assertThat(requests()).containsExactly("PUT /p/A \"A\"", "POST /p \"A\"", "POST /p \"A\"", "PUT /p/A \"A\"");
    }

    @Test
    void ignoredDeletesNeedNoRequestAndUnforeseenOnesAreRefused() {
        assertThat(kinds("upsert: {method: POST}\ndelete: ignore", delete("A"))).containsExactly(ACCEPTED);
        assertThat(kinds("upsert: {method: POST}", delete("A"))).containsExactly(REFUSED);
        assertThat(requests()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, 8, 1000", "200, 4, 1000", "300, 2, 900", "500, 4, 2000"})
    void aCrashRepeatsAThousandRecordsOrThoseUnderWay(int batch, int concurrency, int repeated) {
        View view = view("concurrency: %d\nupsert: {method: POST, batch: %d, results: all-or-nothing}"
                .formatted(concurrency, batch));

        assertThat(targets.sink(view, patience).batchSize()).isEqualTo(repeated);
    }
}
