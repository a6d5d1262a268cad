package dev.deltagate.core.condition;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.NullValue;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.deltagate.core.record.Numbers;
import dev.deltagate.core.record.Row;
import dev.deltagate.core.record.Value;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** A CEL expression over {@code record}. CEL is large, and only this class and {@link CelFields} load it. */
public final class CelCondition implements Condition {
    private static final CelOptions OPTIONS = CelOptions.current()
            .enableHeterogeneousNumericComparisons(true)
            .comprehensionMaxIterations(1_000_000)
            .build();
    private static final CelCompiler COMPILER = CelCompilerFactory.standardCelCompilerBuilder()
            .setOptions(OPTIONS)
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addVar(CelFields.RECORD, MapType.create(SimpleType.STRING, SimpleType.DYN))
            .setResultType(SimpleType.BOOL)
            .build();
    private static final CelRuntime RUNTIME =
            CelRuntimeFactory.plannerRuntimeBuilder().setOptions(OPTIONS).build();

    private final String name;
    private final Outcome failed;
    private final CelFields fields;
    private final CelRuntime.Program program;

    private CelCondition(String name, CelAbstractSyntaxTree tree) throws CelEvaluationException {
        this.name = name;
        this.failed = new Outcome(false, true, "fails " + name);
        this.fields = new CelFields(tree.getExpr());
        this.program = RUNTIME.createProgram(tree);
    }

    /**
     * Throws {@link IllegalArgumentException} with the cause if the expression is not a CEL test.
     *
     * @param role what reasons call it, such as "the precondition"
     */
    public static Condition compile(String role, String expression) {
        try {
            return new CelCondition(
                    role + " " + expression, COMPILER.compile(expression).getAst());
        } catch (CelValidationException e) {
            throw new IllegalArgumentException(
                    "'" + expression + "' is not a CEL test such as record.status != \"draft\": "
                            + e.getErrors().get(0).getMessage(),
                    e);
        } catch (CelEvaluationException e) {
            throw new IllegalArgumentException("'" + expression + "' cannot be run: " + e.getMessage(), e);
        }
    }

    @Override
    public Set<String> fields() {
        return fields.needed();
    }

    @Override
    public Outcome test(Row row) {
        try {
            Object result = program.eval(Map.of(CelFields.RECORD, variables(row)));
            return result instanceof Boolean passed && passed ? Outcome.PASSED : failed;
        } catch (CelEvaluationException e) {
            // CEL's own message may quote a value.
            String cause = e.getErrorCode().name().toLowerCase(Locale.ROOT).replace('_', ' ');
            return new Outcome(
                    false,
                    false,
                    name + " cannot be evaluated (" + cause
                            + "); cells of a table are text, so compare numbers as double(record.price)");
        }
    }

    private Map<String, Object> variables(Row row) {
        var record = new HashMap<String, Object>();
        for (String name : fields.readsAll() ? row.columns().names() : Set.<String>of()) {
            put(record, name, row);
        }
        for (String name : fields.names()) {
            put(record, name, row);
        }
        return record;
    }

    private void put(Map<String, Object> record, String name, Row row) {
        int column = row.columns().indexOf(name);
        Value value = column < 0 ? Value.Nothing.NULL : row.value(column);
        Object plain = value instanceof Value.Nothing ? fields.blank(name) : plain(value);
        if (plain != null) {
            record.put(name, plain);
        }
    }

    private static Object plain(Value value) {
        if (value instanceof Value.Text text) {
            return text.text();
        }
        if (value instanceof Value.Numeral number) {
            String digits = Numbers.plain(number.digits());
            try {
                return digits.indexOf('.') < 0 ? (Object) Long.valueOf(digits) : (Object) Double.valueOf(digits);
            } catch (NumberFormatException tooLong) {
                return Double.valueOf(digits);
            }
        }
        if (value instanceof Value.Bool bool) {
            return bool.truth();
        }
        if (value instanceof Value.Items list) {
            return list.items().stream().map(CelCondition::plain).toList();
        }
        if (value instanceof Value.Members object) {
            var members = new HashMap<String, Object>();
            object.members().forEach((name, member) -> members.put(name, plain(member)));
            return members;
        }
        return value == Value.Nothing.EMPTY ? "" : NullValue.NULL_VALUE;
    }
}
