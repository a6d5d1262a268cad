package dev.deltagate.formats;

import static dev.deltagate.formats.Read.assertRefused;
import static dev.deltagate.formats.Read.export;
import static dev.deltagate.formats.Read.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.record.Value;
import dev.deltagate.formats.json.JsonValues;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    private static final String KEYED = "key: [sku]";
    private static final String NESTED = "{key: [sku], input: {records: data.items}}";

    private static String json(String text) {
        return text.replace('\'', '"');
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[{'sku':'P1'},{'sku':'P2'}]",
                "\ufeff[\r\n{'sku':'P1'},\r\n{'sku':'P2'}\r\n]\r\n\u001a",
                "{'sku':'P1'}\n\n{'sku':'P2'}",
                "{\n  'sku': 'P1'\n}\n{\n  'sku': 'P2'\n}\n",
                "[{'sku':'P1'}]\n[{'sku':'P2'}]"
            })
    void arraysAndLinesAreReadUnderAnyJsonExtension(String text) {
        for (String name : List.of("in.json", "in.jsonl", "IN.NDJSON")) {
            assertThat(rows(KEYED, name, json(text))).containsExactly("sku=P1", "sku=P2");
        }
    }

    @Test
    void valuesKeepTheirTypesAndDigits() {
        assertThat(rows(
                        "{}",
                        "in.jsonl",
                        json("{'a':72057594037927937,'b':1.50,'c':'','d':null,'e':[true,{'f':1e3}]}")))
                .containsExactly("a=#72057594037927937 b=#1.50 c=\"\" d= e=[?true, {f=#1e3}]");
    }

    @Test
    void recordsAreFoundInAnEnvelope() {
        String text = json("{'meta':{'items':[1]},'data':{'items':[{'sku':'P1'},7]},'count':2}");
        assertThat(rows(NESTED, "in.json", text)).containsExactly("sku=P1", "!1");
        assertThat(rows(NESTED, "in.json", json("{'data':{'items':[]}}"))).isEmpty();
    }

    @Test
    void aWrongPathIsNeverAnEmptyExport() {
        assertRefused(NESTED, export("in.json", json("{'data':{'rows':[]}}")), "input.records", "rows");
        assertRefused(NESTED, export("in.json", json("{'data':{'items':null}}")), "input.records");
        assertRefused(NESTED, export("in.json", json("{'data':null}")), "input.records");
        assertRefused(NESTED, export("in.json", json("[{'sku':'P1'}]")), "input.records");
    }

    @Test
    void anEnvelopeIsNeverOneRecord() {
        var envelope = export("in.json", json("{'sku':'all','data':{'items':[{'sku':'P1'}]}}"));
        assertRefused(KEYED, envelope, "input.records", "data.items");
        assertRefused("{}", envelope, "input.records", "data.items");
        assertThat(rows(KEYED, "in.json", json("{'sku':'P1','bins':[{'n':1}]}")))
                .containsExactly("sku=P1 bins=[{n=#1}]");
    }

    @Test
    void aBrokenLineIsMalformedButACutOffFileFailsWhole() {
        var read =
                Read.of(KEYED, export("in.jsonl", json("{'sku':'P1'}\r\n{'sku':secret}\r\n{'sku':'P\n{'sku':'P4'}")));
        assertThat(read.rows).containsExactly("sku=P1", "!2", "!3", "sku=P4");
        assertThat(read.reasons).noneMatch(reason -> reason.contains("secret"));
        assertRefused(KEYED, export("in.jsonl", json("{'sku':'P1'}\n{'sku':'secret")), "line 2", "cut off");
        assertRefused(KEYED, export("in.jsonl", json("{'sku':'P1'}\n{'sku':tr")), "line 2", "cut off");
        assertThat(rows(KEYED, "in.jsonl", json("{'sku':'P1'}\nEND"))).containsExactly("sku=P1", "!2");
        assertRefused(KEYED, export("in.json", json("[{'sku':'P1'},\n")), "cut off");
        assertRefused(KEYED, export("in.json", json("[{'sku':'P1'}] secret")), "line 1");
    }

    @Test
    void skippedLinesKeepTheirNumbers() {
        assertThat(Read.of("input: {skip-first: 300}", export("in.jsonl", "x\n".repeat(300) + "{}\n")).lines)
                .containsExactly(301L);
    }

    @Test
    void aRepeatedMemberNameIsAnError() {
        assertRefused(KEYED, export("in.jsonl", json("{'sku':1}\n{'sku':1,'a':{'b':1,'b':2}}\n")), "line 2", "\"b\"");
        assertRefused(KEYED, export("in.json", json("[{'sku':1,'SKU':2}]")), "repeated");
        assertRefused(NESTED, export("in.json", json("{'data':{'items':[],'items':[]}}")), "repeated");
    }

    @Test
    void aDocumentIsParsedWithTheSameRules() {
        assertThat(JsonValues.parse("the body", "\ufeff[1.50]".getBytes(UTF_8)))
                .isEqualTo(new Value.Items(List.of(new Value.Numeral("1.50"))));
        for (String bad : List.of("", "{} {}", "{'a':1,'a':2}", "[secret]", "[".repeat(500))) {
            assertThatThrownBy(() -> JsonValues.parse("the body", json(bad).getBytes(UTF_8)))
                    .hasMessageStartingWith("the body: ")
                    .hasMessageNotContaining("secret");
        }
    }

    @Test
    void recordsMayBeKeyedByIdAtTheTopOrUnderAPath() {
        String keyed = "{'P1':{'sku':'P1','qty':5},'x9':{'sku':'P2','qty':8}}";
        List<String> wanted = List.of("sku=P1 qty=#5", "sku=P2 qty=#8 #key=x9");

        assertThat(rows(KEYED, "in.json", json(keyed))).isEqualTo(wanted);
        assertThat(rows(NESTED, "in.json", json("{'data':{'items':" + keyed + "}}")))
                .isEqualTo(wanted);
        assertThat(rows("key: ['#key']", "in.json", json("{'P1':{'qty':5}}"))).containsExactly("qty=#5 #key=P1");
        assertThat(rows("input: {records: .}", "in.json", json(keyed))).hasSize(2);
    }

    @Test
    void anObjectOfObjectsIsNeverMistaken() {
        String keyed = "{'P1':{'sku':'P1'},'P2':{'sku':'P2'}}";

        assertRefused("{}", export("in.json", json(keyed)), "input.records", "\".\"");
        assertRefused(KEYED, export("in.json", json("{'stock':" + keyed + "}")), "input.records", "\"stock\"");
        assertRefused(NESTED, export("in.json", json("{'data':{'items':{'error':'secret'}}}")), "input.records");
        assertThat(rows(KEYED, "in.json", json("{'old':{'sku':'P0'},'sku':'P1'}")))
                .containsExactly("old={sku=P0} sku=P1");
    }
}
