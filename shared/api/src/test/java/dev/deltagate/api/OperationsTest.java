package dev.deltagate.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OperationsTest {
    @ParameterizedTest
    @ValueSource(strings = {"'AMS,42'", "['AMS',42.0]", "{'SKU':'42','site':' ams '}"})
    void aKeyMayBeSpeltInThreeWays(String key) {
        var rig = new Rig("key: [site, sku]\nnormalize: {site: [trim, lowercase]}");
        String page = "[{'site':'AMS','sku':42},{'site':'AMS','sku':43}]";
        rig.post("records", page).ok();

        assertThat(rig.post("explain", "{'key':" + key + "}").ok().findValuesAsText("state"))
                .containsExactly("stored");
        assertThat(rig.post("resend", "{'keys':[" + key + "," + key + "]}").ok())
                .hasToString("{\"marked\":{\"default\":1}}");
        assertThat(rig.post("records", page).verdicts()).containsExactly("changed", "unchanged");
    }

    @Test
    void explainsAgainstAPageWithoutApplyingIt() {
        var rig = new Rig("key: [id]\ntrack-fields: true");
        rig.post("records", "[{'id':1,'price':1}]").ok();
        rig.sent.clear();
        rig.ledgerWrites = 0;

        JsonNode row = rig.post("explain", "{'key':1,'records':[{'id':2},{'id':1,'price':2}]}")
                .ok()
                .at("/explanations/0/rows/0");

        assertThat(row.get("line").asInt()).isEqualTo(2);
        assertThat(row.get("verdict").asText()).isEqualTo("changed");
        assertThat(row.get("reason").asText()).endsWith("price");
        rig.assertUntouched();
    }

    @Test
    void viewsWithDifferentKeysAreResentByNameOrAllTogether() {
        var rig = new Rig("views: {accounts: {key: [a]}, quotes: {key: [q]}}");
        String page = "[{'a':1,'q':1}]";
        rig.post("records", page).ok();

        assertThat(rig.post("resend", "{'keys':[1]}").refused(400)).contains("accounts, quotes");
        rig.post("resend", "{'keys':[1],'view':'quotes'}").ok();
        assertThat(rig.post("records", page).verdicts()).containsExactly("unchanged", "changed");
        assertThat(rig.post("resend", "{'all':true}").ok()).hasToString("{\"marked\":{\"accounts\":1,\"quotes\":1}}");
        assertThat(rig.post("records", page).verdicts()).containsExactly("changed", "changed");
    }

    @Test
    void listsRunsAndReleasesOnlyAHeldOne() {
        var rig = new Rig("key: [id]\nsnapshot: true");
        String applied = rig.runFile("id\na\n").run();
        String held = rig.runFile("id\n").run();

        assertThat(rig.get("runs").ok().findValuesAsText("run")).containsExactly(held, applied);
        assertThat(rig.get("runs?limit=1").ok().findValuesAsText("run")).containsExactly(held);
        assertThat(rig.get("runs/" + held).ok().get("status").asText()).isEqualTo("held");
        rig.get("runs?limit=101").refused(400);
        rig.get("runs/..%2F" + held).refused(404);
        rig.post("release", "{'run':'" + applied + "'}").refused(409);
        rig.post("release", "{'run':'other'}").refused(404);
        rig.post("release", "{'run':'" + held + "'}");
        rig.post("release", "{'run':'" + held + "','baseline':true}");
        rig.post("release", "{'run':'" + held + "','migrate':true}");
        rig.post("release", "{'run':'" + held + "','migrate':true,'baseline':true}")
                .refused(400);
        assertThat(rig.released).containsExactly(held + " force", held + " baseline", held + " migrate");
    }

    @Test
    void repeatsARun() {
        var rig = new Rig("key: [id]\nsnapshot: true");
        rig.runFile("id\na\nb\n");
        rig.runFile("id\na\nc\n");

        assertThat(rig.post("resend", "{'run':'last'}")
                        .ok()
                        .at("/marked/default")
                        .asInt())
                .isEqualTo(2);
        assertThat(rig.runFile("id\na\nc\n").views().get("default").sent()).isEqualTo(2);
        rig.post("resend", "{'run':'last','all':true}").refused(400);
    }
}
