package dev.deltagate.core.target;

import static java.util.Objects.requireNonNull;

import dev.cel.bundle.Cel;
import dev.cel.bundle.CelFactory;
import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationException;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.common.types.CelType;
import dev.cel.common.types.ListType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.extensions.CelExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelRuntime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A compiled CEL expression of a target. Two are equal if their text is. Thread-safe. */
public final class Expression {
    private static final Map<String, CelType> VARIABLES = Map.of(
            "op", SimpleType.STRING,
            "id", SimpleType.STRING,
            "sequence", SimpleType.INT,
            "key", MapType.create(SimpleType.STRING, SimpleType.STRING),
            "record", MapType.create(SimpleType.STRING, SimpleType.DYN),
            "items", ListType.create(SimpleType.DYN),
            "status", SimpleType.INT,
            "headers", MapType.create(SimpleType.STRING, SimpleType.STRING),
            "response", SimpleType.DYN,
            "result", SimpleType.DYN);

    private static final Cel CEL = environment();

    private final String text;
    private final CelAbstractSyntaxTree tree;
    private final CelRuntime.Program program;

    /** What an expression must give. */
    public enum Gives {
        VALUE,
        TRUTH,
        LIST
    }

    private Expression(String text, CelAbstractSyntaxTree tree) throws CelEvaluationException {
        this.text = text;
        this.tree = tree;
        this.program = CEL.createProgram(tree);
    }

    /** Throws {@link IllegalArgumentException} with the cause if the text is no such expression over these variables. */
    public static Expression compile(String text, List<String> variables, Gives gives) {
        var compiler = CEL.toCompilerBuilder();
        variables.forEach(name -> compiler.addVar(name, requireNonNull(VARIABLES.get(name))));
        if (gives != Gives.VALUE) {
            compiler.setResultType(gives == Gives.TRUTH ? SimpleType.BOOL : ListType.create(SimpleType.DYN));
        }
        try {
            return new Expression(text, compiler.build().compile(text).getAst());
        } catch (CelValidationException e) {
            var first = e.getErrors().get(0);
            throw new IllegalArgumentException(
                    "not valid CEL over " + String.join(", ", variables) + ", at character "
                            + (first.getSourceLocation().getColumn() + 1) + ": " + first.getMessage(),
                    e);
        } catch (CelEvaluationException e) {
            throw new IllegalArgumentException("cannot be run: " + e.getMessage(), e);
        }
    }

    /** The members that it reads from a variable with a dot. */
    public List<String> membersOf(String variable) {
        return CelNavigableExpr.fromExpr(tree.getExpr())
                .allNodes()
                .filter(node -> node.getKind() == Kind.SELECT)
                .map(node -> node.expr().select())
                .filter(select -> select.operand().identOrDefault().name().equals(variable))
                .map(CelExpr.CelSelect::field)
                .toList();
    }

    /** Takes and gives {@link CelValues}. Throws {@link IllegalArgumentException}, whose message may quote them. */
    public Object evaluate(Map<String, ?> variables) {
        try {
            return program.eval(variables);
        } catch (CelEvaluationException e) {
            Throwable cause = e.getCause();
            throw new IllegalArgumentException(
                    cause instanceof IllegalArgumentException ? cause.getMessage() : e.getMessage(), e);
        }
    }

    /** As {@link #evaluate}, and throws too if the value is neither true nor false. */
    public boolean test(Map<String, ?> variables) {
        if (evaluate(variables) instanceof Boolean truth) {
            return truth;
        }
        throw new IllegalArgumentException(text + " is neither true nor false");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Expression expression && text.equals(expression.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    private static Cel environment() {
        CelOptions options = CelOptions.current()
                .enableHeterogeneousNumericComparisons(true)
                .comprehensionMaxIterations(1_000_000)
                .build();
        var libraries = List.of(
                CelExtensions.optional(),
                CelExtensions.strings(),
                CelExtensions.math(),
                CelExtensions.encoders(options),
                CelExtensions.lists(),
                CelExtensions.regex(),
                CelExtensions.sets(),
                CelExtensions.comprehensions(),
                new DecimalLibrary());
        return CelFactory.plannerCelBuilder()
                .setOptions(options)
                .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
                .addCompilerLibraries(CelExtensions.bindings())
                .addCompilerLibraries(List.copyOf(libraries))
                .addRuntimeLibraries(List.copyOf(libraries))
                .build();
    }
}
