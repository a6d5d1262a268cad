package dev.deltagate.core.internal.split;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.bytes.Encoder;
import dev.deltagate.core.bytes.KeyTable;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.fingerprint.Keys;
import dev.deltagate.core.internal.work.Position;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.LastExport;
import dev.deltagate.core.record.Columns;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Notes the scopes that one view's rows name, and the last keys of each. A view without scopes has one, unnamed. */
public final class ScopeTracker {
    private final View view;
    private final int fields;
    private final Map<String, PartEnds> scopes = new TreeMap<>();
    private byte[] lastName = {};
    private @Nullable PartEnds last;

    ScopeTracker(View view) {
        this.view = view;
        this.fields = view.shape().scope().size();
    }

    public static DeltagateException tooMany(View view) {
        return DeltagateException.limit("the export names more than the limit of " + Limits.SCOPES + " scopes "
                + view.shape().scope() + "; use a wider scope, or smaller files");
    }

    /** Takes the key of a row that is a record, or a part of one. */
    void addRecord(Encoder key, Position position) {
        name(key).add(position, KeyTable.hash(key.array(), 0, key.size()));
    }

    /** Takes any key that names a scope. */
    PartEnds name(Encoder key) {
        int length = Key.prefixLength(key.array(), key.size(), fields);
        if (last == null || !Arrays.equals(lastName, 0, lastName.length, key.array(), 0, length)) {
            lastName = Arrays.copyOf(key.array(), length);
            last = scopes.computeIfAbsent(new String(lastName, UTF_8), name -> new PartEnds());
            if (scopes.size() > Limits.SCOPES) {
                throw tooMany(view);
            }
        }
        return last;
    }

    /** Names the scope that fields given from outside a file make up, if they do. */
    void name(Map<String, String> given) {
        var names = new Columns(List.copyOf(given.keySet()));
        if (view.scoped() && view.shape().scope().stream().allMatch(field -> names.indexOf(field) >= 0)) {
            List<String> parts = view.key().stream()
                    .map(field -> given.getOrDefault(names.spell(field), "any"))
                    .toList();
            name(new Encoder().raw(Keys.of(view, parts).utf8()));
        }
    }

    /** Each scope's ends, as in {@link LastExport#ends}. */
    Map<String, List<String>> finish() {
        var ends = new TreeMap<String, List<String>>();
        scopes.forEach((name, scope) -> ends.put(name, scope.finish()));
        return ends;
    }
}
