package dev.deltagate.functions.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.emulators.Fault;
import dev.deltagate.emulators.Proxy;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ApiHandlerTest {
    @Test
    void answersTheSampleEvents() throws IOException {
        try (var site = new ApiStack("key: [id]")) {
            var function = site.instance();

            assertThat(function.invoke(ApiStack.sample("records-v1")).verdicts())
                    .containsExactly("new", "new");
            assertThat(site.messages()).isEmpty();
            assertThat(function.invoke(ApiStack.sample("records")).verdicts()).containsExactly("new", "new");
            assertThat(site.messages())
                    .extracting(message -> message.get("key"))
                    .containsExactlyInAnyOrder(Map.of("id", "C1"), Map.of("id", "C2"));
            assertThat(function.invoke(ApiStack.sample("records-csv-gzip")).verdicts())
                    .containsExactly("unchanged", "unchanged");
            assertThat(function.invoke(ApiStack.sample("explain")).ok()).contains("\"state\":\"stored\"");
            assertThat(function.invoke(ApiStack.sample("resend")).ok()).isEqualTo("{\"marked\":{\"default\":1}}");
            assertThat(function.invoke(ApiStack.sample("check")).verdicts()).containsExactly("changed", "unchanged");
            assertThat(function.invoke(ApiStack.sample("runs")).ok()).isEqualTo("{\"runs\":[]}");
            assertThat(function.invoke(ApiStack.sample("runs").replace("contacts", "other"))
                            .status())
                    .isEqualTo(404);
            assertThat(site.messages()).isEmpty();
            assertThat(site.log()).contains("\"New\":2", "\"dynamoRequests\"");
        }
    }

    @Test
    void theSchedulesPingIsAnsweredQuietly() throws IOException {
        try (var site = new ApiStack("key: [id]")) {
            assertThat(site.instance().invoke(ApiStack.sample("ping")).status()).isEqualTo(204);
            assertThat(site.log()).isEmpty();
        }
    }

    @Test
    void aBodyThatTheGatewayUnpackedIsNotUnpackedAgain() {
        try (var site = new ApiStack("key: [id]")) {
            var headers = Map.of("content-type", "text/csv", "Content-Encoding", "gzip", "content-length", "25");

            assertThat(site.instance()
                            .invoke(ApiStack.event("records", headers, "id\n1\n"))
                            .verdicts())
                    .containsExactly("new");
            assertThat(site.instance()
                            .invoke(ApiStack.event("records", headers, (char) 0x1f + ",id\n1,2\n"))
                            .status())
                    .isEqualTo(400);
        }
    }

    @Test
    void namesFromAPageReachItsAnswerAndNotTheLog() {
        try (var site = new ApiStack("key: [id]\ntrack-fields: true")) {
            var function = site.instance();
            function.post("records", "[{'id':1,'secret':1}]").ok();

            assertThat(function.post("records", "[{'id':1,'secret':2}]").ok()).contains("secret");
            assertThat(function.post("records", "[{'secret':{'id':1}}]").body()).contains("secret");
            assertThat(site.log()).contains("run applied").doesNotContain("secret");
        }
    }

    @Test
    void aRecordCheckedAndNeverCommittedComesUpAgainEvenIfTheSourceWentBack() {
        try (var site = new ApiStack("key: [id]")) {
            var one = site.instance();
            var other = site.instance();
            String stored = "[{'id':1,'v':'A'}]";
            String first = one.post("check", stored).marks("token").get(0);
            one.post("commit", "{'tokens':['" + first + "']}").ok();
            assertThat(one.post("check", stored).verdicts()).containsExactly("unchanged");

            assertThat(other.post("check", "[{'id':1,'v':'B'}]").verdicts()).containsExactly("changed");

            var again = one.post("check", stored);
            assertThat(again.verdicts()).containsExactly("changed");
            other.post("commit", "{'tokens':['" + again.marks("token").get(0) + "']}")
                    .ok();
            assertThat(one.post("check", stored).verdicts()).containsExactly("unchanged");
            assertThat(site.messages()).isEmpty();
        }
    }

    @Test
    void aThrottledTableGivesA503BeforeTheFunctionTimesOut() {
        try (Proxy dynamo = ApiStack.EMULATORS.dynamoProxy();
                var site = new ApiStack("key: [id]", dynamo)) {
            var function = site.instance();
            dynamo.inject(1, 1.0, Fault.THROTTLE);

            var result = function.invoke(ApiStack.event("records", "[{'id':1}]"), Duration.ofSeconds(1));

            assertThat(result.status()).isEqualTo(503);
            assertThat(result.body()).contains("until the deadline");
            assertThat(result.headers().get("Retry-After")).isEqualTo("1");
            dynamo.heal();
            assertThat(function.post("records", "[{'id':1}]").verdicts()).containsExactly("new");
        }
    }

    @Test
    void aMissingQueueIsA500ThatSetsOffTheAlarm() {
        try (var site = new ApiStack("key: [id]")) {
            ApiStack.EMULATORS.sqs().deleteQueue(queue -> queue.queueUrl(site.queue));

            assertThat(site.instance().post("records", "[{'id':1}]").status()).isEqualTo(500);
            assertThat(site.log()).contains("\"Failed\":1", "records of feed contacts: 500");
        }
    }

    @Test
    void recordValuesNeverReachTheLog() {
        String feed = "key: [id]\ntrack-fields: true\npreconditions: ['int(record.n) > 0']";
        try (var site = new ApiStack(feed)) {
            var function = site.instance();
            Map<String, String> csv = Map.of("content-type", "text/csv");
            Map<String, String> lines = Map.of("content-type", "application/x-ndjson");

            List<String> events = List.of(
                    ApiStack.event("records", "[{'id':'secret','n':1,'v':'secret'},{'id':'secret','n':2}]"),
                    ApiStack.event("records", "[{'id':'secret2','n':'secret'},{'id':['secret']},'secret']"),
                    ApiStack.event("check", "[{'id':'secret','n':3,'v':'secret'}]"),
                    ApiStack.event("records", "[{'id':secret}]"),
                    ApiStack.event("records", "[{'secret':1,'secret':2}]"),
                    ApiStack.event("records", csv, "secret,secret2\n"),
                    ApiStack.event("records", csv, "id,n\nsecret,1,secret\n"),
                    ApiStack.event("records", lines, "{\"id\":secret}\n"),
                    ApiStack.event("explain", "{'key':'secret'}"),
                    ApiStack.event("resend", "{'keys':['secret'],'secret':1}"),
                    ApiStack.event("commit", "{'tokens':['secret']}"),
                    ApiStack.event("explain/secret", "{}"),
                    "{\"body\":secret}");

            assertThat(events.stream().map(event -> function.invoke(event).status()))
                    .containsExactly(200, 200, 200, 400, 400, 400, 200, 200, 200, 400, 400, 404, 400);
            assertThat(site.log()).contains("run applied", "commit of feed contacts: 400");
            assertThat(site.log()).doesNotContain("secret");
        }
    }
}
