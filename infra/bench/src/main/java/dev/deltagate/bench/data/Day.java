package dev.deltagate.bench.data;

import static dev.deltagate.core.report.Verdict.CHANGED;
import static dev.deltagate.core.report.Verdict.DELETED;
import static dev.deltagate.core.report.Verdict.NEW;
import static dev.deltagate.core.report.Verdict.UNCHANGED;

import dev.deltagate.core.base.Json;
import dev.deltagate.core.report.Verdict;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One day's export, or a slice of it, and the delta from the day before. */
public final class Day {
    private final Products products;
    private final int number;
    private final int[] order;
    private final String only;

    Day(Products products, int number, int[] order, String only) {
        this.only = only;
        this.products = products;
        this.number = number;
        this.order = order;
    }

    public int number() {
        return number;
    }

    public int size() {
        return order.length;
    }

    /** The export's name, which differs whenever its content does. */
    public String name() {
        return products.rows() + "-seed" + products.seed() + "-day" + number + only;
    }

    /** The products that have this cell, such as a warehouse or a status. */
    public Day only(String cell) {
        int[] kept = Arrays.stream(order)
                .filter(product -> products.has(product, cell))
                .toArray();
        return new Day(products, number, kept, cell);
    }

    public Day slice(int from, int count) {
        return new Day(products, number, Arrays.copyOfRange(order, from, Math.min(order.length, from + count)), only);
    }

    public List<Day> pages(int records) {
        return IntStream.iterate(0, from -> from < size(), from -> from + records)
                .mapToObj(from -> slice(from, records))
                .toList();
    }

    public Stream<List<String>> rows() {
        return Arrays.stream(order).mapToObj(product -> products.cells(product, number));
    }

    /** The rows as a JSON array. */
    public String json() {
        return Json.write(rows().map(row -> {
                    var record = new LinkedHashMap<String, String>();
                    Products.COLUMNS.forEach(name -> record.put(name, row.get(record.size())));
                    return record;
                })
                .toList());
    }

    /** What a snapshot sends. */
    public Delta truth() {
        return truth(Map.of(NEW, List.of(NEW), CHANGED, List.of(CHANGED), DELETED, List.of(DELETED)));
    }

    /** What pages send, which cannot see deletes. */
    public Delta upserts() {
        return truth(Map.of(NEW, List.of(NEW), CHANGED, List.of(CHANGED)));
    }

    /** Takes the messages that a product gives, by what happened to it. */
    public Delta truth(Map<Verdict, List<Verdict>> messages) {
        var delta = new Delta();
        BiConsumer<Verdict, Integer> add = (happened, product) -> messages.getOrDefault(happened, List.of())
                .forEach(op -> delta.add(op.toString(), Products.sku(product)));
        for (int product : order) {
            boolean changed = products.changedOn(product) == number;
            add.accept(products.addedOn(product) == number ? NEW : changed ? CHANGED : UNCHANGED, product);
        }
        IntStream.range(0, products.rows())
                .filter(product -> products.removedOn(product) == number && products.has(product, only))
                .forEach(product -> add.accept(DELETED, product));
        return delta;
    }
}
