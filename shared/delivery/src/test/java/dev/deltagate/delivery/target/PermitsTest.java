package dev.deltagate.delivery.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.delivery.target.Permits.Loan;
import java.util.List;
import org.junit.jupiter.api.Test;

class PermitsTest {
    private final Rate rate = Rate.parse("5");

    @Test
    void aPermitIsFreeOnlyWhenItsLoanEnds() {
        Permits lent = Permits.ALL_FREE.lend(new Loan("a", 3, 60_000), rate, 0).lend(new Loan("b", 9, 60_000), rate, 0);
        assertThat(lent.lent("b")).isEqualTo(2);

        Permits cooling = lent.giveBack(new Loan("a", 3, 1_400), 0, 400);
        assertThat(cooling.nextChance(rate, 500)).isEqualTo(1_400);
        assertThat(cooling.lend(new Loan("c", 9, 99_000), rate, 1_399).lent("c"))
                .isZero();
        assertThat(cooling.lend(new Loan("c", 9, 99_000), rate, 1_400).lent("c"))
                .isEqualTo(3);
        // The borrower of b has died.
        assertThat(cooling.lend(new Loan("c", 9, 99_000), rate, 60_000).lent("c"))
                .isEqualTo(5);
    }

    @Test
    void aWriteWhoseAnswerWasLostCanBeRepeated() {
        var loan = new Loan("a", 2, 60_000);

        assertThat(Permits.ALL_FREE.lend(loan, rate, 0).lend(loan, rate, 1).loans())
                .containsExactly(loan);
    }

    @Test
    void readsRates() {
        assertThat(Rate.parse("50/s")).isEqualTo(Rate.parse("50")).isEqualTo(new Rate(50, 1_000));
        assertThat(Rate.parse("30/m")).isEqualTo(new Rate(30, 60_000));
        for (String wrong : List.of("0", "-1", "0.5", "", "5/h")) {
            assertThatThrownBy(() -> Rate.parse(wrong)).hasMessageContaining("is not a rate");
        }
    }
}
