package dev.deltagate.api;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.base.Limits;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each of these requests names its cause and changes nothing. */
class RefusalsTest {
    private static final byte[] PAGE = "[{\"id\":1}]".getBytes(UTF_8);

    private final Rig rig = new Rig("key: [id]");

    @AfterEach
    void nothingChanged() {
        rig.assertUntouched();
        assertThat(rig.logged).allMatch(line -> line.endsWith(" null"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            records?dryrun=true              | [{'id':1}]                   | dryRun
            records?dry-run=true             | [{'id':1}]                   | dryRun
            records?dryRun                   | [{'id':1}]                   | with a value
            records?dryRun=                  | [{'id':1}]                   | true or false
            records?dryRun=1                 | [{'id':1}]                   | true or false
            records?dryRun=true&dryRun=false | [{'id':1}]                   | once
            check?dryRun=true                | [{'id':1}]                   | no query parameters
            records                          | ``                           | no body
            records                          | [{'id':1},{'id':             | cut off
            records                          | [{'id':1},{'id':2,}]         | not valid JSON
            records                          | {'records':[{'id':1}]}       | send that array alone
            commit                           | {}                           | lacks tokens
            commit                           | {'tokens':'x'}               | an array
            commit                           | {'tokens':[null]}            | tokens[0]
            commit                           | ['x']                        | JSON object
            resend                           | {}                           | either
            resend                           | {'all':true,'keys':[1]}      | either
            resend                           | {'all':'true'}               | true or false
            resend                           | {'all':true,'veiw':'a'}      | veiw
            resend                           | {'all':true,'view':'a'}      | no view
            resend                           | {'keys':[1,' ']}             | keys[1]
            resend                           | {'keys':[{'sku':1}]}         | exactly the members
            explain                          | {}                           | lacks key
            explain                          | {'key':[[1]]}                | a string or a number
            explain                          | {'key':1,'records':[1]}      | records[0]
            release                          | {'baseline':true}            | name the held run
            release                          | {'run':null}                 | name the held run
            """)
    void malformed(String route, String body, String cause) {
        assertThat(rig.post(route, body).refused(400)).contains(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "text/plain",
                "text/plain; application/json",
                "application/x-www-form-urlencoded",
                "multipart/form-data",
                "application/json; charset=nonsense"
            })
    void wrongType(String type) {
        for (Route route : Route.values()) {
            if (route.method.equals("POST")) {
                rig.post(route.toString(), Map.of("Content-Type", type), PAGE).refused(415);
            }
        }
    }

    @Test
    void wrongEncodings() {
        byte[] packed = Rig.gzip(PAGE);
        var gzip = Rig.gzipped("application/json");
        byte[] latin = "id\né\n".getBytes(ISO_8859_1);

        rig.post("records", Map.of("Content-Type", "text/csv", "Content-Encoding", "br"), PAGE)
                .refused(415);
        assertThat(rig.post("records", Rig.JSON, packed).refused(400)).contains("Content-Encoding");
        assertThat(rig.post("records", Map.of("Content-Type", "text/csv"), latin)
                        .refused(400))
                .contains("charset in Content-Type");
        for (String route : new String[] {"records", "commit"}) {
            rig.post(route, gzip, PAGE).refused(400);
            rig.post(route, gzip, Arrays.copyOf(packed, packed.length - 3)).refused(400);
            assertThat(rig.post(route, gzip, Arrays.copyOf(packed, packed.length + 3))
                            .refused(400))
                    .contains("gzip");
        }
    }

    @Test
    void tooManyRecords() {
        String page = Rig.array(Limits.PAGE_RECORDS + 1, i -> "{'id':" + i + "}");

        assertThat(rig.post("records", page).refused(413)).contains("10000 records");
        rig.post("explain", "{'key':1,'records':" + page + "}").refused(413);
        rig.post("resend", "{'keys':" + page + "}").refused(413);
    }

    @ParameterizedTest
    @CsvSource({"records,application/json", "check,text/csv;charset=latin1", "commit,application/json"})
    void tooLargeOnceUnpacked(String route, String type) {
        var blanks = new byte[Limits.PAGE_BYTES + 1];
        Arrays.fill(blanks, (byte) '\n');

        assertThat(rig.post(route, Rig.gzipped(type), Rig.gzip(blanks)).refused(413))
                .contains("32 MiB");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/feeds/other/records",
                "/feeds/../records",
                "/feeds/..%2Fitems/records",
                "/feeds/%69tems/records",
                "/feeds/items%23default/records",
                "/feeds/other/../items/records",
                "/feeds/other/feeds/items/records",
                "/feeds//records",
                "/feeds/items/records/",
                "/feeds/items/run",
                "/feeds/items",
                "/"
            })
    void unknownFeedsAndRoutes(String path) {
        rig.call("POST", path, Rig.JSON, PAGE).refused(404);
    }

    @Test
    void wrongMethod() {
        var answer = rig.get("records");

        answer.refused(405);
        assertThat(answer.response().headers()).containsEntry("Allow", "POST");
    }
}
