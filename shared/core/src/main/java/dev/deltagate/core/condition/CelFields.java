package dev.deltagate.core.condition;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.ast.CelExpr.ExprKind.Kind;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.common.values.NullValue;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How an expression uses the record's top-level fields. Null, absent and an empty cell are equal, so a blank field
 * takes whichever form the expression asks about: then one expression means the same in every format.
 */
final class CelFields {
    static final String RECORD = "record";

    private final Set<String> names = new LinkedHashSet<>();
    private final Set<String> askedIfPresent = new HashSet<>();
    private final Set<String> askedIfNull = new HashSet<>();
    private boolean readsAll;

    CelFields(CelExpr expression) {
        CelNavigableExpr.fromExpr(expression)
                .allNodes()
                .filter(node -> node.getKind() == Kind.IDENT
                        && node.expr().ident().name().equals(RECORD))
                .forEach(node -> node.parent().ifPresent(this::note));
    }

    private void note(CelNavigableExpr use) {
        CelExpr access = use.expr();
        String name = null;
        boolean asksPresence = false;
        if (access.getKind() == Kind.SELECT) {
            name = access.select().field();
            asksPresence = access.select().testOnly();
        } else if (access.getKind() == Kind.CALL) {
            asksPresence = access.call().function().equals("@in");
            CelConstant literal = literal(access, CelConstant.Kind.STRING_VALUE);
            name = literal != null && (asksPresence || access.call().function().equals("_[_]"))
                    ? literal.stringValue()
                    : null;
        }
        if (name == null) {
            readsAll = true;
            return;
        }
        names.add(name);
        if (asksPresence) {
            askedIfPresent.add(name);
        }
        if (use.parent()
                .map(parent -> literal(parent.expr(), CelConstant.Kind.NULL_VALUE))
                .isPresent()) {
            askedIfNull.add(name);
        }
    }

    private static @Nullable CelConstant literal(CelExpr call, CelConstant.Kind kind) {
        for (CelExpr argument : call.getKind() == Kind.CALL ? call.call().args() : List.<CelExpr>of()) {
            if (argument.getKind() == Kind.CONSTANT && argument.constant().getKind() == kind) {
                return argument.constant();
            }
        }
        return null;
    }

    Set<String> names() {
        return names;
    }

    Set<String> needed() {
        var needed = new LinkedHashSet<>(names);
        needed.removeAll(askedIfPresent);
        return needed;
    }

    /** Whether the record is also used as a whole, as in {@code size(record)}. */
    boolean readsAll() {
        return readsAll;
    }

    /** What stands for the field when it is blank; null leaves it out. */
    @Nullable
    Object blank(String name) {
        if (askedIfPresent.contains(name) || !names.contains(name)) {
            return null;
        }
        return askedIfNull.contains(name) ? NullValue.NULL_VALUE : "";
    }
}
