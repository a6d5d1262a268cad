package dev.deltagate.formats.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The row, among a table's first, that names its columns. {@link HeaderSearch} finds it.
 *
 * @param sample the first rows that are not empty or rules; never none
 * @param matches how many of the feed's fields the header holds
 */
public record Header(List<TopRow> sample, int index, int matches) {
    public TopRow row() {
        return sample.get(index);
    }

    public List<TopRow> body() {
        return sample.subList(index + 1, sample.size());
    }

    List<TopRow> above() {
        return sample.subList(0, index);
    }

    /** The rows below that are well formed. */
    List<TopRow> records() {
        int width = row().width();
        return body().stream().filter(below -> below.fits(width)).toList();
    }

    public int fitting() {
        return records().size();
    }

    boolean fitsMost() {
        return fitting() * 2 > body().size();
    }

    boolean followsGap() {
        return index > 0 && row().line() > sample.get(index - 1).line() + 1;
    }

    public ColumnKinds kinds() {
        return new ColumnKinds(row().width(), records());
    }

    /** The size of most rows, which may end in more empty cells than the header does. */
    public int usualSize() {
        return body().stream().collect(Collectors.groupingBy(TopRow::size, Collectors.counting())).entrySet().stream()
                .filter(size -> size.getValue() * 2 > body().size())
                .map(Map.Entry::getKey)
                .findAny()
                .orElse(row().size());
    }

    /** The header with other names, which take the place of some rows from its own on. */
    Header renamed(List<String> names, int rows) {
        var changed = new ArrayList<>(above());
        changed.add(new TopRow(sample.get(index + rows - 1).line(), names));
        changed.addAll(sample.subList(index + rows, sample.size()));
        return new Header(changed, index, matches);
    }
}
