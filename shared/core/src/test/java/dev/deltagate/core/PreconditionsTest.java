package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreconditionsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            record.status != "draft"        | true
            record.status != ""             | false
            record.status != null           | false
            has(record.status)              | false
            "status" in record              | false
            !has(record.status)             | true
            record["status"] == ""          | true
            size(record) == 1               | true
            """)
    void aBlankFieldMeansTheSameInEveryForm(String test, boolean passes) {
        var rig = new Rig("{key: id, preconditions: ['" + test + "']}");

        assertThat(rig.run("id,STATUS", "1,")).hasSize(passes ? 1 : 0);
        assertThat(rig.run(Records.of("{'id':2}", "{'id':3,'status':null}"))).hasSize(passes ? 2 : 0);
    }

    @Test
    void typedAndNestedValuesKeepTheirTypes() {
        var rig = new Rig("{key: id, preconditions: ['record.box.w > 1.5 && record.tags.exists(t, t == 2)']}");

        assertThat(rig.run(Records.of("{'id':1,'box':{'w':2},'tags':[2.0]}", "{'id':2,'box':{'w':1.2},'tags':[2]}")))
                .containsExactly("new 1");
    }

    @Test
    void anErrorRejectsTheRowWithoutQuotingIt() {
        var rig = new Rig("{key: id, preconditions: ['double(record.price) > 0']}");

        assertThat(rig.run("id,price", "1,2.5", "2,secret")).containsExactly("new 1");
        assertThat(rig.report.warnings().get(0))
                .contains("line 3", "cannot be evaluated")
                .doesNotContain("secret");
    }

    @Test
    void aMisspeltColumnFailsTheRun() {
        assertThatThrownBy(() -> new Rig("preconditions: ['record.staus != \"x\"']").run("status", "x"))
                .hasMessageContaining("lacks staus");
    }
}
