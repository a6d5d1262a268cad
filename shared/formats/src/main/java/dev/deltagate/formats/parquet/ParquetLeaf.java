package dev.deltagate.formats.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.record.Value;
import dev.deltagate.formats.io.UnlocatedError;
import dev.deltagate.formats.nested.RecordBudget;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.function.Consumer;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Turns a Parquet column's values into ours. The result depends on the value, not on the unit it is stored in. */
final class ParquetLeaf extends PrimitiveConverter {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;

    private final PrimitiveType type;
    private final @Nullable LogicalTypeAnnotation meaning;
    private final RecordBudget budget;
    private final Consumer<Value> parent;

    ParquetLeaf(PrimitiveType type, RecordBudget budget, Consumer<Value> parent) {
        this.type = type;
        this.budget = budget;
        this.parent = parent;
        meaning = type.getLogicalTypeAnnotation();
    }

    @Override
    public void addBoolean(boolean value) {
        parent.accept(new Value.Bool(value));
    }

    // Jackson's shortest digits are the same on every JDK; Double.toString's are not.
    @Override
    public void addFloat(float value) {
        real(NumberOutput.toString(value, true), Float.isFinite(value));
    }

    @Override
    public void addDouble(double value) {
        real(NumberOutput.toString(value, true), Double.isFinite(value));
    }

    @Override
    public void addInt(int value) {
        addLong(isUnsigned() ? Integer.toUnsignedLong(value) : value);
    }

    @Override
    public void addLong(long value) {
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            decimal(BigInteger.valueOf(value), decimal.getScale());
        } else if (meaning instanceof DateLogicalTypeAnnotation) {
            text(LocalDate.ofEpochDay(value).toString());
        } else if (meaning instanceof TimeLogicalTypeAnnotation time) {
            text(LocalTime.MIDNIGHT.plus(duration(value, time.getUnit())).format(DateTimeFormatter.ISO_LOCAL_TIME));
        } else if (meaning instanceof TimestampLogicalTypeAnnotation timestamp) {
            moment(duration(value, timestamp.getUnit()), timestamp.isAdjustedToUTC());
        } else {
            parent.accept(new Value.Numeral(isUnsigned() ? Long.toUnsignedString(value) : Long.toString(value)));
        }
    }

    @Override
    public void addBinary(Binary value) {
        budget.text(value.length());
        if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
            decimal(new BigInteger(value.getBytes()), decimal.getScale());
        } else if (type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT96) {
            ByteBuffer bytes = ByteBuffer.wrap(value.getBytes()).order(ByteOrder.LITTLE_ENDIAN);
            moment(Duration.ofNanos(bytes.getLong()).plusDays(bytes.getInt() - JULIAN_DAY_OF_1970), true);
        } else if (meaning != null && type.getPrimitiveTypeName() != PrimitiveType.PrimitiveTypeName.BINARY) {
            // A UUID, a half-precision float or an interval.
            text(type.stringifier().stringify(value));
        } else {
            text(decode(value));
        }
    }

    /** Older writers store text as plain bytes. */
    private String decode(Binary value) {
        try {
            return UTF_8.newDecoder().decode(value.toByteBuffer()).toString();
        } catch (CharacterCodingException e) {
            if (meaning instanceof StringLogicalTypeAnnotation) {
                throw new UnlocatedError(
                        DeltagateException.input("the text in " + type.getName() + " is not valid UTF-8"));
            }
            return "base64:" + Base64.getEncoder().encodeToString(value.getBytes());
        }
    }

    private boolean isUnsigned() {
        return meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
    }

    private void real(String digits, boolean finite) {
        parent.accept(finite ? new Value.Numeral(digits) : new Value.Text(digits));
    }

    private void decimal(BigInteger unscaled, int scale) {
        if (scale > Limits.NUMBER_DIGITS || unscaled.bitLength() > 4 * Limits.NUMBER_DIGITS) {
            throw UnlocatedError.limit("a number has more than the limit of " + Limits.NUMBER_DIGITS + " digits");
        }
        parent.accept(new Value.Numeral(new BigDecimal(unscaled, scale).toPlainString()));
    }

    private void moment(Duration since1970, boolean utc) {
        var local = Instant.EPOCH.plus(since1970).atOffset(ZoneOffset.UTC);
        text(local.format(utc ? DateTimeFormatter.ISO_OFFSET_DATE_TIME : DateTimeFormatter.ISO_LOCAL_DATE_TIME));
    }

    private void text(String text) {
        parent.accept(new Value.Text(text));
    }

    private static Duration duration(long amount, TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> Duration.ofMillis(amount);
            case MICROS -> Duration.of(amount, ChronoUnit.MICROS);
            case NANOS -> Duration.ofNanos(amount);
        };
    }
}
