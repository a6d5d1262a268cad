package dev.deltagate.delivery.target.rate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.target.Rate;
import dev.deltagate.delivery.target.FakeClock;
import dev.deltagate.delivery.target.rate.Permits.Loan;
import java.util.List;
import org.junit.jupiter.api.Test;

class PermitsTest {
    private final Rate rate = Rate.parse("5");

    @Test
    void aPermitIsFreeOnlyWhenItsLoanEnds() {
        Permits lent = Permits.ALL_FREE.lend(new Loan("a", 3, 60_000), rate, 0).lend(new Loan("b", 9, 60_000), rate, 0);
        assertThat(lent.lent("b")).isEqualTo(2);

        Permits cooling = lent.giveBack("a", 0, 1_400, 400);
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

        Permits once = Permits.ALL_FREE.lend(loan, rate, 0).giveBack("a", 1, 1_400, 400);
        assertThat(once.giveBack("a", 1, 1_400, 401)).isEqualTo(once);
        assertThat(once.loans()).extracting(Loan::permits).containsExactly(1, 1);
    }

    @Test
    void aRequestThatHangsKeepsItsPermitForOnlyThreeSeconds() {
        var clock = new FakeClock();
        RateLimiter limiter = RateLimiter.local(Rate.parse("1"), clock);

        limiter.acquire(Long.MAX_VALUE).orElseThrow();
        limiter.release(limiter.acquire(Long.MAX_VALUE).orElseThrow());
        assertThat(clock.slept()).isEqualTo(3_000);

        assertThat(limiter.acquire(clock.now() + 900)).isEmpty();
        assertThat(limiter.acquire(clock.now() + 1_100)).isPresent();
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
