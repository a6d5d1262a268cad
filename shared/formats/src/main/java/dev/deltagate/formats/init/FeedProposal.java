package dev.deltagate.formats.init;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.feed.Input;
import dev.deltagate.core.feed.Input.Format;
import dev.deltagate.formats.Export;
import dev.deltagate.formats.RereadableExport;
import dev.deltagate.formats.io.DetectedLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;

/** Proposes a commented feed file for an export. It names fields, and never quotes a record's value. */
public final class FeedProposal implements AutoCloseable {
    private static final Feed BARE = FeedFile.parse("sample", "{}");

    /** Titles may be skipped a line at a time, but hardly this many. */
    private static final int SUGGESTIONS = 20;

    private final List<RereadableExport> files = new ArrayList<>();
    private List<String> sheets = List.of();

    // The settings so far, and what the last read that succeeded found.
    private Input input;
    private ExportProfile profile = new ExportProfile();
    private DetectedLayout detected = new DetectedLayout();

    /** What the last read found, even if it failed. */
    private DetectedLayout attempt = detected;

    private FeedProposal(Input input) {
        this.input = input;
    }

    /** Reads the parts of one run, or the exports of two days, each to its end and once. */
    public static String of(Export... files) {
        return of(Input.DEFAULT, files);
    }

    /** The same, starting from settings that cannot be told from the file, such as its encoding. */
    public static String of(Input given, Export... files) {
        if (files.length == 0) {
            throw DeltagateException.input("name a file to propose a feed for");
        }
        try (var proposal = new FeedProposal(given)) {
            Arrays.stream(files).forEach(file -> proposal.files.add(new RereadableExport(file)));
            return proposal.write(given);
        }
    }

    private String write(Input given) {
        try {
            followSuggestions(given);
            if (profile.fields().size() <= 1 || profile.malformed() > profile.rows()) {
                adoptFirst(fixedWidth(given));
            }
        } catch (DeltagateException e) {
            if (e.kind().retryable() || !adoptFirst(fixedWidth(given))) {
                throw e;
            }
        }
        if (given.quote() == null && input.quote() != null) {
            adoptFirst(otherQuotes());
        }
        if (EnumSet.of(Format.CSV, Format.FIXED_WIDTH, Format.JSONL, Format.XLSX, Format.XLS)
                .contains(detected.format)) {
            adoptFirst(profile.end().settings(input));
        }
        return new ProposalText(profile, input, detected, sheets).write();
    }

    /** Where a reader refuses to guess, it still says what is likeliest. */
    private void followSuggestions(Input given) {
        Input settings = given;
        for (int tries = 1; ; tries++) {
            try {
                adopt(settings);
                return;
            } catch (DeltagateException e) {
                if (attempt.suggestion == null || attempt.suggestion.equals(settings) || tries == SUGGESTIONS) {
                    throw e;
                }
                settings = attempt.suggestion;
                sheets = attempt.sheets.isEmpty() ? sheets : attempt.sheets;
            }
        }
    }

    /** Adopts the first settings under which all files can be read, and returns whether there were any. */
    private boolean adoptFirst(List<Input> choices) {
        for (Input settings : choices) {
            try {
                adopt(settings);
                return true;
            } catch (DeltagateException e) {
                if (e.kind().retryable()) {
                    throw e;
                }
            }
        }
        return false;
    }

    private void adopt(Input settings) {
        var read = new ExportProfile();
        try {
            for (RereadableExport file : files) {
                read.startFile();
                try {
                    file.read(BARE.with(settings), read);
                } finally {
                    attempt = file.detected();
                }
            }
        } catch (RuntimeException e) {
            read.close();
            throw e;
        }
        profile.close();
        profile = read;
        input = settings;
        detected = files.get(0).detected();
    }

    private List<Input> fixedWidth(Input given) {
        DetectedLayout found = files.get(0).detected();
        boolean open = given.format() == null
                && given.delimiter() == null
                && given.header().isEmpty();
        FixedWidthGuess layout =
                open && found.delimiter != null ? FixedWidthGuess.guess(found.head) : FixedWidthGuess.NONE;
        if (layout.columns().isEmpty()) {
            return List.of();
        }
        return List.of(input.with(layout.columns())
                .starting(input.skipFirst() + layout.skipFirst(), List.of())
                .ending(input.skipLast() + layout.skipLast(), input.trailer()));
    }

    /** A file whose quotes gave trouble was read with them as text. What that showed may point to a better reading. */
    private List<Input> otherQuotes() {
        var choices = new ArrayList<Input>();
        if (profile.hasEscapedQuotes()) {
            choices.add(input.with(Input.Quote.BACKSLASH));
        }
        if (profile.malformed() > profile.end().lines()) {
            choices.add(input.with(Input.Quote.DOUBLE));
        }
        return choices;
    }

    @Override
    public void close() {
        profile.close();
        files.forEach(RereadableExport::close);
    }
}
