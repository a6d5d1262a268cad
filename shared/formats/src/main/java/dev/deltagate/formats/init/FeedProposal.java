package dev.deltagate.formats.init;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.feed.Input;
import dev.deltagate.formats.Export;
import dev.deltagate.formats.RereadableExport;
import dev.deltagate.formats.io.DetectedLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Proposes a commented feed file for an export. It names fields, and never quotes a value. */
public final class FeedProposal {
    private static final Feed BARE = FeedFile.parse("sample", "{}");

    private final List<RereadableExport> parts;
    private List<String> sheets = List.of();
    private Input input;

    private FeedProposal(List<RereadableExport> parts, Input input) {
        this.parts = parts;
        this.input = input;
    }

    /** Reads the parts of one run, each to its end and once. */
    public static String of(Export... parts) {
        return of(Input.DEFAULT, parts);
    }

    /** The same, starting from settings that cannot be told from the file, such as its encoding. */
    public static String of(Input given, Export... parts) {
        if (parts.length == 0) {
            throw DeltagateException.input("name a file to propose a feed for");
        }
        var samples = new ArrayList<RereadableExport>();
        try {
            Arrays.stream(parts).forEach(part -> samples.add(new RereadableExport(part)));
            return new FeedProposal(samples, given).write();
        } finally {
            samples.forEach(RereadableExport::close);
        }
    }

    /** Ends, because each amendment fills in a setting, or skips further lines. */
    private String write() {
        while (true) {
            try (var profile = new ExportProfile()) {
                try {
                    parts.forEach(part -> part.read(BARE.with(input), profile));
                } catch (DeltagateException e) {
                    if (e.kind().retryable() || !(adoptSuggestion() || adoptLayout())) {
                        throw e;
                    }
                    continue;
                }
                boolean delimited = profile.fields().size() > 1 && profile.malformed() <= profile.rows();
                if (delimited || !adoptLayout()) {
                    return new ProposalText(profile, input, parts.get(0).detected(), sheets).write();
                }
            }
        }
    }

    private boolean adoptSuggestion() {
        DetectedLayout found = parts.get(0).detected();
        String sheet = input.sheet();
        String records = input.records();
        if (records == null && found.records != null) {
            records = found.records;
        } else if (sheet == null && !found.sheets.isEmpty()) {
            sheets = found.sheets;
            sheet = sheets.get(0);
        } else if (found.titleLines <= input.skipFirst()) {
            return false;
        }
        input = input.at(Math.max(input.skipFirst(), found.titleLines), input.skipLast(), sheet, records);
        return true;
    }

    private boolean adoptLayout() {
        DetectedLayout found = parts.get(0).detected();
        boolean open = input.format() == null
                && input.delimiter() == null
                && input.header().isEmpty();
        FixedWidthGuess layout =
                open && found.delimiter != null ? FixedWidthGuess.guess(found.head) : FixedWidthGuess.NONE;
        if (layout.columns().isEmpty()) {
            return false;
        }
        input = input.at(input.skipFirst() + layout.skipFirst(), input.skipLast() + layout.skipLast(), null, null)
                .with(layout.columns());
        return true;
    }
}
