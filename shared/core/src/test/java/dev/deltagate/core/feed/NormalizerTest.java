package dev.deltagate.core.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.record.Value;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NormalizerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
de-DE | 68,10        | 68.1
de-DE | -1.234.567,0 | -1234567
de-DE | 1.234        | 1234
de-DE | ,5           | 0.5
fr-FR | 1 234,50     | 1234.5
de-CH | 1'234.50     | 1234.5
en-IN | 12,34,567.8  | 1234567.8
""")
    void aNumberIsReadWithItsLocalesMarks(String locale, String written, String value) {
        var step = Normalizer.parse("number(" + locale + ")").step();

        assertThat(step.apply(new Value.Text(written))).isEqualTo(new Value.Numeral(value));
        assertThat(step.apply(new Value.Numeral(value + "e0"))).isEqualTo(new Value.Numeral(value));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.5", "1.50", "0.123", "1,234.50", "1,2,3", "5 EUR", "-", ","})
    void whatIsNoNumberInTheLocaleStaysAsItIs(String written) {
        assertThat(Normalizer.parse("number(de-DE)").step().apply(new Value.Text(written)))
                .isEqualTo(new Value.Text(written));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "german", "de_DE", "xx-YY"})
    void anUnknownLocaleIsRefused(String locale) {
        assertThatThrownBy(() -> Normalizer.parse("number(" + locale + ")")).hasMessageContaining("no known locale");
    }
}
