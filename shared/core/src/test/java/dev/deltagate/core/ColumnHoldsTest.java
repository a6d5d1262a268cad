package dev.deltagate.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.run.Mode;
import dev.deltagate.core.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnHoldsTest {
    private final Rig rig = new Rig("{key: sku, snapshot: true}");

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aNewColumnHoldsOnlyIfItFloods(boolean snapshot) {
        rig.settings("{key: sku, snapshot: " + snapshot + "}").run(Stock.of(100));

        assertThat(rig.run(Stock.of("qty,Land", 100, sku -> sku <= 11 ? "1,NL" : "1,")))
                .isEmpty();
        assertThat(rig.report.reason()).contains("column Land", "11 of 100", "--migrate", "--force", "--baseline");
        assertThat(rig.run(Stock.of("qty,Land", 100, sku -> sku <= 10 ? "2,NL" : "2,")))
                .hasSize(100);
    }

    @Test
    void aNewMemberFloodsLikeAColumn() {
        rig.run(objects(sku -> "'qty':1"));

        assertThat(rig.run(objects(sku -> "'qty':1,'land':'NL'"))).isEmpty();
        assertThat(rig.report.reason()).contains("column land");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aColumnThatMostFilledHoldsOnceItIsBlankInAll(boolean snapshot) {
        rig.settings("{key: sku, snapshot: " + snapshot + "}")
                .run(Stock.of("Price,rare", 30, sku -> sku < 15 ? "9,x" : "9,"));

        assertThat(rig.run(Stock.of("Price,rare", 30, sku -> ","))).isEmpty();
        assertThat(rig.report.reason()).contains("column Price").doesNotContain("rare");
        assertThat(rig.run(Stock.of("Price,rare", 30, sku -> sku == 1 ? "9," : ",")))
                .hasSize(30);
    }

    @Test
    void aFileOfAFewChangesMayLeaveAColumnBlank() {
        rig.settings("key: sku").run(Stock.of("price", 30, sku -> "9"));

        assertThat(rig.run(Stock.of("price", 2, sku -> ""))).hasSize(2);
    }

    @Test
    void aKeyThatRepeatsHoldsEvenAFirstRunUntilKeepIsStated() {
        var lines = new ArrayList<>(List.of("order,line"));
        IntStream.range(0, 22).forEach(row -> lines.add(row / 2 + "," + row % 2));
        var orders = new Table("orders.csv", lines);

        assertThat(rig.settings("key: order").run(orders)).isEmpty();
        assertThat(rig.report.reason()).contains("11 of 22", "group", "longer key", "keep");
        assertThat(rig.page(Mode.DRY_RUN, lines.toArray(String[]::new)).report().reason())
                .isNull();
        assertThat(rig.settings("{key: order, keep: last}").run(orders)).hasSize(11);
    }

    @Test
    void aSnapshotHasNoTtl() {
        assertThatThrownBy(() -> rig.settings("{key: a, ttl: 1d, views: {b: {snapshot: true}}}"))
                .hasMessageContaining("ttl: does not apply to a snapshot");
        assertThat(rig.settings("{key: a, ttl: 1d, views: {b: {snapshot: true}, c: {}}}")
                        .feed
                        .view("c")
                        .ttl())
                .hasDays(1);
    }

    private static Source objects(IntFunction<String> members) {
        return Records.of(IntStream.range(0, 20)
                .mapToObj(sku -> "{'sku':" + sku + "," + members.apply(sku) + "}")
                .toArray(String[]::new));
    }
}
