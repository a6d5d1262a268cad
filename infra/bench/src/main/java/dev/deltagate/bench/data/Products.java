package dev.deltagate.bench.data;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A product catalogue, day by day. Each day 0.8% of its rows change, 0.1% are added and 0.1% removed, and from day 2
 * the order is shuffled. A row is computed from its number, so none is held in memory.
 */
public record Products(int rows, long seed) {
    public static final List<String> COLUMNS =
            words("sku ean name brand category price currency stock weight_kg warehouse status description");

    private static final int CHANGED_PER_ADDED = 8;
    /** Larger than any number of rows, so that multiplying by it permutes them. */
    private static final long PRIME = 2_654_435_761L;

    private static final List<String> STYLES =
            words("Modular Heavy Folding Basic Cordless Marine Nordic Studio Outdoor Adjustable");
    private static final List<String> GOODS =
            words("Sander Toaster Shelf Trolley Scanner Stool Mixer Switch Poncho Ladder Headset Stove");
    private static final List<String> AISLES =
            words("Garden/Water Workshop/Saws Office/Paper Sport/Winter Home/Lighting Pets/Food Electrical");
    private static final List<String> CURRENCIES = words("EUR CHF SEK");

    public Day day(int number) {
        if ((long) (number - 1) * few() * (CHANGED_PER_ADDED + 1) > rows) {
            throw new IllegalArgumentException(rows + " rows do not last for " + number + " days");
        }
        int[] order = IntStream.range(0, rows + (number - 1) * few())
                .filter(product -> removedOn(product) > number)
                .toArray();
        if (number > 1) {
            ArrayUtils.shuffle(order, new Random(seed + number));
        }
        return new Day(this, number, order, "");
    }

    int addedOn(int product) {
        return product < rows ? 1 : 2 + (product - rows) / few();
    }

    /** Removals start at one end of the ranks, and changes at the other. */
    int removedOn(int product) {
        return product < rows ? 2 + rank(product) / few() : Integer.MAX_VALUE;
    }

    int changedOn(int product) {
        return product < rows ? 2 + (rows - 1 - rank(product)) / (CHANGED_PER_ADDED * few()) : Integer.MAX_VALUE;
    }

    static String sku(int product) {
        return "SKU-" + digits(product, 100_000_000);
    }

    List<String> cells(int product, int day) {
        var random = new SplittableRandom(seed * PRIME + product);
        return List.of(
                sku(product),
                Long.toString(random.nextLong(1_000_000_000_000L, 10_000_000_000_000L)),
                pick(STYLES, random) + " " + pick(GOODS, random) + " " + random.nextInt(100, 10_000),
                brand(random.nextInt(32)),
                pick(AISLES, random),
                random.nextInt(1_000) + "." + digits(random.nextInt(100), 100),
                pick(CURRENCIES, random),
                Integer.toString(random.nextInt(5_000) + (changedOn(product) <= day ? 1 : 0)),
                random.nextInt(40) + "." + digits(random.nextInt(1_000), 1_000),
                "DC-OSL-" + digits(random.nextInt(100), 100),
                random.nextInt(10) == 0 ? "discontinued" : "active",
                description(random.nextInt(20)));
    }

    /** Whether the product has this cell, in a column that never changes. The empty cell stands for any. */
    boolean has(int product, String cell) {
        return cell.isEmpty() || cells(product, 1).contains(cell);
    }

    private int few() {
        return Math.max(1, rows / 1000);
    }

    private int rank(int product) {
        return Math.floorMod(product * PRIME + seed, rows);
    }

    private static String brand(int draw) {
        return switch (draw) {
            case 0 -> "Sjöberg";
            case 1 -> "Roe, Ltd.";
            default -> "Maker" + digits(draw, 100);
        };
    }

    private static String description(int draw) {
        if (draw == 0) {
            return "18\" canvas with wall hook";
        }
        return draw <= 5
                ? "ash, grey, spare parts kept for ten years"
                : "Cast aluminium body in a plain recycled carton";
    }

    /** With leading zeros, as many digits as the limit has zeros. */
    private static String digits(int value, int limit) {
        return Integer.toString(limit + value).substring(1);
    }

    private static String pick(List<String> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }
}
