package dev.deltagate.formats.init;

import dev.deltagate.core.base.Labels;
import dev.deltagate.core.feed.Input;
import dev.deltagate.formats.init.KeyCandidates.Candidate;
import dev.deltagate.formats.io.DetectedLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Words a proposal. Only what is safe is switched on; the rest is a comment, ready to be used. */
final class ProposalText {
    private static final int LISTED_FIELDS = 40;
    /** In fewer rows, almost anything is unique. */
    private static final int CONVINCING_ROWS = 20;

    private final ExportProfile profile;
    private final Input input;
    private final DetectedLayout detected;
    private final List<String> sheets;
    private final List<String> lines = new ArrayList<>();

    ProposalText(ExportProfile profile, Input input, DetectedLayout detected, List<String> sheets) {
        this.profile = profile;
        this.input = input;
        this.detected = detected;
        this.sheets = sheets;
    }

    String write() {
        List<FieldProfile> fields = profile.fields();
        lines.add(String.format(Locale.ROOT, "# Proposed from %,d records. Save it as <feed>.yaml.", profile.rows()));
        lines.add("# Fields: " + names(fields.subList(0, Math.min(fields.size(), LISTED_FIELDS)))
                + (fields.size() > LISTED_FIELDS ? " and " + (fields.size() - LISTED_FIELDS) + " more" : ""));
        if (profile.malformed() > 0) {
            lines.add("# Malformed rows: " + profile.malformed() + ", the first on line " + profile.firstMalformed()
                    + ". They would be rejected; input.skip-last leaves out a trailer.");
        }
        List<DayComparison> days = DayComparison.of(profile);
        ValueHashes hashes = profile.hashes();
        List<Candidate> keys = days.isEmpty()
                ? KeyCandidates.of(profile, key -> hashes.isUnique(key, 0, hashes.files() - 1))
                : days.stream().map(DayComparison::key).toList();
        if (hashes.files() > 1) {
            lines.add(
                    days.isEmpty()
                            ? "# The files were read as the parts of one run."
                            : "# The files share most records, so they were read as exports of different days.");
        }
        writeIgnored(
                writeKeyOrGroup(keys), days.isEmpty() ? List.of() : days.get(0).alwaysChanged());
        writeNumbers();
        writeInput();
        return String.join("\n", lines) + "\n";
    }

    /** Returns the key. Rows are grouped only where they are clearly lines, or have no key of their own. */
    private List<FieldProfile> writeKeyOrGroup(List<Candidate> keys) {
        List<FieldProfile> ofRows = keys.isEmpty() ? List.of() : keys.get(0).fields();
        boolean sound = !keys.isEmpty() && keys.get(0).isSound();
        GroupGuess group =
                sound && ofRows.size() == 1 ? null : GroupGuess.of(profile).orElse(null);
        if (group != null && (group.numbered() || keys.isEmpty())) {
            writeGroup(group, "", "This repeats over the lines of a record, which is sent as one message.");
            if (!ofRows.isEmpty()) {
                lines.add("# For a message per row, remove group and use the key " + names(ofRows) + ".");
            }
            writeSnapshot();
            return List.of(group.key());
        }
        writeKey(keys);
        if (group != null) {
            writeGroup(group, "# ", "If rows that share this field are the lines of one record, use these instead.");
        }
        return ofRows;
    }

    private void writeGroup(GroupGuess group, String prefix, String comment) {
        boolean taken = profile.fields().stream().anyMatch(field -> field.name().equalsIgnoreCase("lines"));
        lines.add("");
        lines.add("# " + comment);
        lines.add(prefix + "key: " + names(List.of(group.key())));
        lines.add(prefix + "group: {into: " + (taken ? "grouped_lines" : "lines") + ", fields: "
                + names(group.lineFields()) + "}");
    }

    private void writeKey(List<Candidate> keys) {
        lines.add("");
        if (keys.isEmpty()) {
            lines.add(
                    profile.rows() == 0
                            ? "# There are no records to find a key in."
                            : "# No key was found: no likely field, alone or with two others, is always filled and unique.");
            lines.add("# Without a key, the feed only drops repeated records. Name one to detect changes:");
            lines.add("# key: [field]");
            return;
        }
        lines.add("# What identifies a record. This is filled in every record, and never repeats."
                + (profile.rows() < CONVINCING_ROWS ? " In so few, that may be chance." : ""));
        doubt(keys.get(0))
                .ifPresent(
                        why -> lines.add("# Unsure: " + why + " Check the key, or give init the exports of two days."));
        lines.add("key: " + names(keys.get(0).fields()));
        keys.stream()
                .skip(1)
                .forEach(key -> lines.add("# Also unique: " + names(key.fields())
                        + (key.has(FieldProfile.Role.COUNTER)
                                ? ", which counts the rows. It is a key only if a record keeps its number."
                                : "")));
        writeSnapshot();
    }

    private void writeSnapshot() {
        lines.add("");
        lines.add("# If each export holds the whole data set, turn this on to send deletes for missing keys.");
        lines.add("# snapshot: true");
    }

    private static Optional<String> doubt(Candidate key) {
        if (key.has(FieldProfile.Role.COUNTER)) {
            return Optional.of("this counts the rows, and is a key only if a record keeps its number.");
        }
        if (!key.isSound()) {
            return Optional.of("this is no identifier, and may be unique by chance.");
        }
        return key.has(FieldProfile.Role.NAME)
                ? Optional.of("a record that is renamed would be deleted and sent as new.")
                : Optional.empty();
    }

    /** Amounts may all change in a day, and are then the very changes to send, so they are only mentioned. */
    private void writeIgnored(List<FieldProfile> key, List<FieldProfile> alwaysChanged) {
        List<FieldProfile> others =
                profile.fields().stream().filter(field -> !key.contains(field)).toList();
        List<FieldProfile> certain = others.stream()
                .filter(field ->
                        field.stampsExport(profile.rows()) || (alwaysChanged.contains(field) && !field.isAmount()))
                .toList();
        List<FieldProfile> possible = others.stream()
                .filter(field -> field.mayStampExport() || alwaysChanged.contains(field))
                .toList();
        if (!certain.isEmpty()) {
            lines.add("");
            lines.add("# These change with each export. Comparing them would make every record change every time.");
            lines.add("ignore: " + names(certain));
        }
        if (!certain.containsAll(possible)) {
            lines.add("");
            lines.add("# These look like timestamps" + (alwaysChanged.isEmpty() ? "" : ", or changed in every record")
                    + ". Ignore any that changes although the record does not.");
            lines.add("# ignore: " + names(possible));
        }
    }

    private void writeNumbers() {
        List<FieldProfile> local = profile.fields().stream()
                .filter(field -> field.numberLocale() != null)
                .toList();
        if (!local.isEmpty()) {
            lines.add("");
            lines.add("# These have decimal commas. Compared as numbers, 1,5 equals 1,50.");
            lines.add("normalize:");
            local.forEach(
                    field -> lines.add("  " + Yaml.text(field.name()) + ": [number(" + field.numberLocale() + ")]"));
        }
    }

    private void writeInput() {
        lines.add("");
        lines.add("input:");
        lines.add("  format: " + Labels.of(detected.format));
        setting("encoding", input.encoding());
        setting("delimiter", input.delimiter());
        setting("quote", input.quote() == null ? null : Labels.of(input.quote()));
        if (input.delimiter() == null && input.header().isEmpty() && detected.delimiter != null) {
            lines.add("  # The delimiter is found in each file. Here it is "
                    + Yaml.text(detected.delimiter) + ", with the header on line " + profile.headerLine()
                    + ".");
        }
        if (!input.header().isEmpty()) {
            lines.add("  # The file does not name its columns. Give them names, here and above.");
            lines.add("  header: " + Yaml.list(input.header()));
        } else if (detected.delimiter != null && profile.fields().stream().anyMatch(FieldProfile::isNamedLikeAValue)) {
            lines.add("  # If that line is a record, name the columns yourself: header: [first, second, ...]");
        }
        setting("records", input.records());
        setting("sheet", input.sheet());
        if (!sheets.isEmpty()) {
            lines.add("  # The sheets with data are " + Yaml.list(sheets) + ".");
        }
        count("skip-first", input.skipFirst());
        count("skip-last", input.skipLast());
        if (input.trailer() != null) {
            lines.add("  # The last line counts the records, which proves each export whole.");
            lines.add("  trailer: '" + input.trailer().replace("'", "''") + "'");
        }
        if (!input.columns().isEmpty()) {
            writeColumns();
        }
    }

    private void writeColumns() {
        lines.add(
                "  # A guess from where the first lines are blank. Check it against the file's record layout: columns");
        lines.add("  # that touch are joined here, and right-aligned ones may start earlier. Then name the columns.");
        lines.add("  # Set skip-first and skip-last to the number of header and trailer lines.");
        lines.add("  units: " + input.units().name().toLowerCase(Locale.ROOT));
        lines.add("  columns:");
        for (Input.Column column : input.columns()) {
            lines.add("    - {name: " + Yaml.text(column.name()) + ", start: " + column.start()
                    + (column.width() == null ? "" : ", width: " + column.width()) + "}");
        }
    }

    private void setting(String name, @Nullable Object value) {
        if (value != null) {
            lines.add("  " + name + ": " + Yaml.text(value.toString()));
        }
    }

    private void count(String name, int value) {
        if (value > 0) {
            lines.add("  " + name + ": " + value);
        }
    }

    private static String names(List<FieldProfile> fields) {
        return Yaml.list(fields.stream().map(FieldProfile::name).toList());
    }
}
