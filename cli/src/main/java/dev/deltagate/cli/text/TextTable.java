package dev.deltagate.cli.text;

import java.util.ArrayList;
import java.util.List;

/** Lines up text on the left and numbers on the right. */
public final class TextTable {
    private final List<List<?>> rows = new ArrayList<>();

    TextTable(List<String> headings) {
        rows.add(headings);
    }

    /** Groups the digits, without the start-up cost of a number format. */
    public static String number(long value) {
        var digits = new StringBuilder(Long.toString(value));
        for (int at = digits.length() - 3; at > 0; at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    void add(List<?> cells) {
        rows.add(cells);
    }

    List<String> lines(String indent) {
        var lines = new ArrayList<StringBuilder>();
        rows.forEach(row -> lines.add(new StringBuilder(indent)));
        for (int column = 0; column < rows.get(0).size(); column++) {
            int width = 0;
            for (List<?> row : rows) {
                width = Math.max(width, text(row.get(column)).length());
            }
            boolean right = rows.get(rows.size() - 1).get(column) instanceof Long;
            for (int row = 0; row < rows.size(); row++) {
                String text = text(rows.get(row).get(column));
                String padding = " ".repeat(width - text.length());
                lines.get(row)
                        .append(right ? padding : text)
                        .append(right ? text : padding)
                        .append("  ");
            }
        }
        return lines.stream().map(line -> line.toString().stripTrailing()).toList();
    }

    private static String text(Object cell) {
        return cell instanceof Long value ? number(value) : cell.toString();
    }
}
