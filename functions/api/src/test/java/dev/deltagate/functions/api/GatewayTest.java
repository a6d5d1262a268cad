package dev.deltagate.functions.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.api.Request;
import dev.deltagate.core.base.DeltagateException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GatewayTest {
    private static final String REPLACED = "id\n" + (char) 0xfffd + "\n";

    @ParameterizedTest
    @CsvSource({
        "prod,     /prod/feeds/a/check,     /feeds/a/check",
        "prod,     /feeds/a/check,          /feeds/a/check",
        "feeds,    /feeds/feeds/a/check,    /feeds/a/check",
        "feeds,    /feeds/a/check,          /feeds/a/check",
        "$default, /feeds/a/feeds/b/check,  /feeds/a/feeds/b/check",
        "$default, /other/feeds/a/check,    /other/feeds/a/check"
    })
    void onlyTheStageIsTakenOffThePath(String stage, String path, String expected) {
        Request request = read("{'httpMethod':'POST','path':'" + path + "','requestContext':{'stage':'" + stage
                + "'},'headers':null,'body':null}");

        assertThat(request.path()).isEqualTo(expected);
    }

    @Test
    void format1KeepsEveryValueOfAParameter() {
        String plain = "{'httpMethod':'POST','queryStringParameters':{'dryRun':'false'}";

        assertThat(read(plain + "}").query()).isEqualTo("dryRun=false");
        assertThat(read(plain + ",'multiValueQueryStringParameters':{'dryRun':['true','false']}}")
                        .query())
                .isEqualTo("dryRun=true&dryRun=false");
    }

    @Test
    void textThatTheGatewayDecodedIsNotDecodedAgain() {
        Request request =
                read(ApiStack.event("records", Map.of("Content-Type", "text/csv; charset=latin1"), "id\né\n"));

        assertThat(request.header("Content-Type")).isEqualTo("text/csv");
        assertThat(request.body().array()).asString(UTF_8).isEqualTo("id\né\n");
    }

    @Test
    void textThatTheGatewayDamagedIsRefused() {
        for (var headers : List.of(
                Map.of("content-type", "text/csv; charset=\"latin1\""),
                Map.of("content-type", "text/csv", "content-length", "5"))) {
            assertThatThrownBy(() -> read(ApiStack.event("records", headers, REPLACED)))
                    .hasMessageContaining("not UTF-8");
        }
        var asSent = Map.of("content-type", "text/csv; charset=\"UTF-8\"", "content-length", "7");
        assertThat(read(ApiStack.event("records", asSent, REPLACED)).body().array())
                .hasSize(7);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "[]",
                "{}",
                "{'secret'",
                "{'httpMethod':'POST','body':'secret!','isBase64Encoded':true}"
            })
    void otherEventsAreRefusedWithoutBeingQuoted(String event) {
        assertThatThrownBy(() -> read(event))
                .isInstanceOf(DeltagateException.class)
                .hasMessageNotContaining("secret")
                .hasNoCause();
    }

    private static Request read(String event) {
        return Gateway.request(event.replace('\'', '"').getBytes(UTF_8));
    }
}
