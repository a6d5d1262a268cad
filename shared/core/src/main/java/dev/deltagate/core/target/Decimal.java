package dev.deltagate.core.target;

import dev.cel.common.types.OpaqueType;
import dev.cel.common.values.OpaqueValue;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.record.Numbers;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** An exact number in CEL, which has only integers and doubles of its own. */
@SuppressWarnings("Immutable") // BigDecimal is, though it is not final.
final class Decimal extends OpaqueValue {
    static final OpaqueType TYPE = OpaqueType.create("decimal");

    private final BigDecimal number;

    Decimal(BigDecimal number) {
        this.number = number;
    }

    /** Takes text or any number. */
    static Decimal of(Object value) {
        BigDecimal number = Numbers.parse(value.toString().strip());
        if (number == null) {
            throw new IllegalArgumentException("\"" + value + "\" is not a number such as 1234.50");
        }
        return new Decimal(number);
    }

    BigDecimal number() {
        return number;
    }

    @Override
    public Object value() {
        return this;
    }

    @Override
    public OpaqueType celType() {
        return TYPE;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Decimal decimal && number.compareTo(decimal.number) == 0;
    }

    @Override
    public int hashCode() {
        return number.stripTrailingZeros().hashCode();
    }

    /** As a JSON number, with the zeros that it came with. */
    @Override
    public String toString() {
        return Math.abs((long) number.scale()) > Limits.NUMBER_DIGITS ? number.toString() : number.toPlainString();
    }
}
