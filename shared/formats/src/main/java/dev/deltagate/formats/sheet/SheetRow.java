package dev.deltagate.formats.sheet;

import dev.deltagate.core.base.Limits;
import dev.deltagate.formats.io.ReadContext;
import java.util.ArrayList;
import java.util.List;

/** A sheet's row, as text, up to its last value. It is filled cell by cell, within the limits of a record. */
public final class SheetRow {
    private final ReadContext context;
    private final long number;
    private final List<String> texts = new ArrayList<>();
    private long characters;

    public SheetRow(ReadContext context, long number) {
        this.context = context;
        this.number = number;
    }

    /** Columns are 0-based. */
    public void set(int column, String text) {
        characters += text.length();
        if (characters > Limits.RECORD_BYTES || column >= Limits.COLUMNS) {
            throw context.rowTooLarge(number);
        }
        if (!text.isEmpty()) {
            while (texts.size() <= column) {
                texts.add("");
            }
            texts.set(column, text);
        }
    }

    String get(int column) {
        return column < texts.size() ? texts.get(column) : "";
    }

    public long number() {
        return number;
    }

    List<String> texts() {
        return texts;
    }

    long characters() {
        return characters;
    }

    boolean isBlank() {
        return texts.stream().allMatch(String::isBlank);
    }
}
