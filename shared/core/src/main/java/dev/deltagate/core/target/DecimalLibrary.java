package dev.deltagate.core.target;

import dev.cel.checker.CelCheckerBuilder;
import dev.cel.common.CelFunctionDecl;
import dev.cel.common.CelOverloadDecl;
import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.NullValue;
import dev.cel.compiler.CelCompilerLibrary;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelFunctionOverload;
import dev.cel.runtime.CelRuntimeBuilder;
import dev.cel.runtime.CelRuntimeLibrary;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Gives CEL {@code decimal(x)}, with exact sums, products and comparisons, and conversions back. */
@SuppressWarnings("Immutable") // The functions that its lambdas hold have no state.
final class DecimalLibrary implements CelCompilerLibrary, CelRuntimeLibrary {
    private final List<CelFunctionDecl> declarations = new ArrayList<>();
    private final List<CelFunctionBinding> bindings = new ArrayList<>();

    DecimalLibrary() {
        // A blank cell is no number, and no fault either.
        add(
                "decimal",
                Decimal.TYPE,
                List.of(SimpleType.DYN),
                values -> values[0] == NullValue.NULL_VALUE
                                || values[0].toString().isBlank()
                        ? NullValue.NULL_VALUE
                        : Decimal.of(values[0]));
        conversion("string", SimpleType.STRING, BigDecimal::toPlainString);
        conversion("double", SimpleType.DOUBLE, BigDecimal::doubleValue);
        conversion("int", SimpleType.INT, number -> number.toBigInteger().longValueExact());
        operator("_+_", Decimal.TYPE, (left, right) -> new Decimal(left.add(right)));
        operator("_-_", Decimal.TYPE, (left, right) -> new Decimal(left.subtract(right)));
        operator("_*_", Decimal.TYPE, (left, right) -> new Decimal(left.multiply(right)));
        operator("_<_", SimpleType.BOOL, (left, right) -> left.compareTo(right) < 0);
        operator("_<=_", SimpleType.BOOL, (left, right) -> left.compareTo(right) <= 0);
        operator("_>_", SimpleType.BOOL, (left, right) -> left.compareTo(right) > 0);
        operator("_>=_", SimpleType.BOOL, (left, right) -> left.compareTo(right) >= 0);
    }

    @Override
    public void setCheckerOptions(CelCheckerBuilder checker) {
        checker.addFunctionDeclarations(declarations);
    }

    @Override
    public void setRuntimeOptions(CelRuntimeBuilder runtime) {
        runtime.addFunctionBindings(bindings);
    }

    private void conversion(String name, CelType result, Function<BigDecimal, Object> code) {
        add(
                name,
                result,
                List.of(Decimal.TYPE),
                values -> code.apply(Decimal.of(values[0]).number()));
    }

    private void operator(String name, CelType result, BiFunction<BigDecimal, BigDecimal, Object> code) {
        add(
                name,
                result,
                List.of(Decimal.TYPE, SimpleType.DYN),
                values -> code.apply(
                        Decimal.of(values[0]).number(), Decimal.of(values[1]).number()));
    }

    private void add(String name, CelType result, List<CelType> parameters, CelFunctionOverload code) {
        String id = "decimal " + name;
        declarations.add(CelFunctionDecl.newFunctionDeclaration(
                name, CelOverloadDecl.newGlobalOverload(id, result, parameters)));
        bindings.add(CelFunctionBinding.from(id, Collections.<Class<?>>nCopies(parameters.size(), Object.class), code));
    }
}
