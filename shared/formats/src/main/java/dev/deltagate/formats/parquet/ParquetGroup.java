package dev.deltagate.formats.parquet;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.record.Value;
import dev.deltagate.formats.io.UnlocatedError;
import dev.deltagate.formats.nested.RecordBudget;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/** Collects the fields of a Parquet record, struct, list or map, and hands them up as one value. */
final class ParquetGroup extends GroupConverter {
    private final GroupType type;
    private final Consumer<ParquetGroup> parent;
    private final List<Converter> converters = new ArrayList<>();
    private final List<List<Value>> collected = new ArrayList<>();

    ParquetGroup(GroupType type, RecordBudget budget, int depth, Consumer<ParquetGroup> parent) {
        this.type = type;
        this.parent = parent;
        for (Type field : type.getFields()) {
            var values = new ArrayList<Value>();
            collected.add(values);
            Consumer<Value> add = value -> {
                budget.value(depth + 1);
                values.add(value);
            };
            if (field.isPrimitive()) {
                converters.add(new ParquetLeaf(field.asPrimitiveType(), budget, add));
            } else {
                boolean wrapper = wrapsElement(field.asGroupType());
                converters.add(new ParquetGroup(
                        field.asGroupType(),
                        budget,
                        wrapper ? depth : depth + 1,
                        group -> add.accept(wrapper ? group.field(0) : group.value())));
            }
        }
    }

    @Override
    public Converter getConverter(int field) {
        return converters.get(field);
    }

    @Override
    public void start() {
        collected.forEach(List::clear);
    }

    @Override
    public void end() {
        parent.accept(this);
    }

    Value field(int index) {
        List<Value> values = collected.get(index);
        if (type.getType(index).isRepetition(Type.Repetition.REPEATED)) {
            return new Value.Items(List.copyOf(values));
        }
        return values.isEmpty() ? Value.Nothing.NULL : values.get(0);
    }

    private Value value() {
        if (isList()) {
            return field(0);
        }
        var members = new LinkedHashMap<String, Value>();
        if (isMap()) {
            for (Value entry : collected.get(0)) {
                List<Value> pair = List.copyOf(((Value.Members) entry).members().values());
                if (members.put(key(pair.get(0)), pair.get(1)) != null) {
                    throw new UnlocatedError(DeltagateException.input("the map " + type.getName() + " repeats a key"));
                }
            }
        } else {
            for (int i = 0; i < type.getFieldCount(); i++) {
                members.put(type.getFieldName(i), field(i));
            }
        }
        return new Value.Members(members);
    }

    private boolean isList() {
        return LogicalTypeAnnotation.listType().equals(type.getLogicalTypeAnnotation()) && holdsOneRepeatedField();
    }

    /** A map with other keys than plain values stays a list of pairs. */
    private boolean isMap() {
        return type.getLogicalTypeAnnotation() != null
                && holdsOneRepeatedField()
                && type.getType(0) instanceof GroupType pair
                && pair.getFieldCount() == 2
                && pair.getType(0).isPrimitive();
    }

    private boolean holdsOneRepeatedField() {
        return type.getFieldCount() == 1 && type.getType(0).isRepetition(Type.Repetition.REPEATED);
    }

    /** A list's repeated group is only a wrapper, except under the names that older writers gave to real structs. */
    private boolean wrapsElement(GroupType child) {
        return isList()
                && child.getFieldCount() == 1
                && !child.getType(0).isRepetition(Type.Repetition.REPEATED)
                && !child.getName().equals("array")
                && !child.getName().equals(type.getName() + "_tuple");
    }

    private static String key(Value key) {
        if (key instanceof Value.Text text) {
            return text.text();
        }
        if (key instanceof Value.Numeral number) {
            return number.digits();
        }
        return key instanceof Value.Bool bool ? String.valueOf(bool.truth()) : "null";
    }
}
