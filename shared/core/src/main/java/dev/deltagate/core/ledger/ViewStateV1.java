package dev.deltagate.core.ledger;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.record.Columns;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Version 1 of a stored {@link ViewState}, which holds its settings as prose.
 *
 * @param key such as {@code key [site, sku], normalize [sku] by [trim]}
 * @param content such as {@code all but [at], normalize [sku] by [trim], hash sha256}
 */
public record ViewStateV1(int generation, String key, String content, String newest, Last snapshot) {
    ViewState upgraded() {
        boolean unfinished = content.equals("an unfinished change of settings");
        String prose = unfinished ? key : content.substring(0, content.lastIndexOf(", hash "));
        List<String> clauses = clauses(prose);
        var normalize = new TreeMap<String, List<String>>();
        for (String clause : clauses.subList(1, clauses.size())) {
            int by = clause.lastIndexOf("] by [");
            String steps = clause.substring(by + "] by [".length(), clause.length() - 1);
            normalize.put(
                    names(clause.substring(0, by + 1)).get(0),
                    List.of(steps.split(", (?=trim|lowercase|number|round\\(|date\\()")));
        }
        var settings = new FingerprintSettings(
                names(clauses(key).get(0)),
                prose.startsWith("fields ") ? names(clauses.get(0)) : List.of(),
                prose.startsWith("all but ") ? names(clauses.get(0)) : List.of(),
                normalize,
                content.endsWith(", hash md5") ? View.Hash.MD5 : View.Hash.SHA256,
                List.of());
        // Nobody knows which settings made the fingerprints of an unfinished change, so none is evidence.
        int number = unfinished ? 1 : 0;
        List<String> known = snapshot.header()
                ? snapshot.columns().stream().map(Columns::fold).toList()
                : null;
        var columns = new LastExport.ColumnUse(snapshot.columns(), snapshot.header(), known, List.of());
        return new ViewState(
                new Edition(number, settings, generation, number),
                List.of(),
                unfinished,
                newest,
                new ViewState.Snapshot(snapshot.number(), snapshot.run()),
                new LastExport(columns, List.of(), LastExport.UNKNOWN, LastExport.UNKNOWN));
    }

    private static List<String> clauses(String prose) {
        return List.of(prose.split("(?<=]|^all fields), normalize (?=\\[)"));
    }

    /** The names between the brackets are escaped as a key's parts are, with a space after each comma. */
    private static List<String> names(String clause) {
        String list = clause.substring(clause.indexOf('[') + 1, clause.length() - 1);
        Stream<String> spaced = Key.of(" " + list).parts(true).stream();
        return list.isEmpty()
                ? List.of()
                : spaced.map(name -> name.substring(1)).toList();
    }

    /** The last snapshot. */
    public record Last(long number, String run, List<String> columns, boolean header) {}
}
