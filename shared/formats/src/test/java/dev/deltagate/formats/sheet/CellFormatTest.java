package dev.deltagate.formats.sheet;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CellFormatTest {
    @Test
    void aUnitIsNotADate() {
        assertThat(CellFormat.of("0.00 USD").show("5", false)).isEqualTo("5.00");
        assertThat(CellFormat.of("[h]:mm:ss.000").show("1.5", false)).isEqualTo("36:00:00");
    }
}
