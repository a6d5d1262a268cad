package dev.deltagate.core.internal.plan;

import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.split.SplitResult;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.internal.work.Tally.Extra;
import dev.deltagate.core.ledger.LastExport;
import dev.deltagate.core.run.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongSupplier;

/** The signs that records are missing because the export is broken, and not because they are gone. */
record DeleteHolds(Run run, Parts parts, ViewRun viewRun, Tally tally, LongSupplier stored) {
    private static final String IF_WHOLE =
            "; export it again or, if it is whole, prove that with --expect-rows or go on with --force";

    List<String> causes() {
        var causes = new ArrayList<String>();
        if (tally.get(Extra.LEFT_OUT) > 0) {
            causes.add(
                    "the trailer is gone: " + tally.examples().get(Extra.LEFT_OUT.name())
                            + " would be left out as a trailer or a total, but is a stored record; export the file again or, if that line is no record, go on with --force");
        }
        if (!run.deletesIn(viewRun.view())) {
            tooMany().ifPresent(causes::add);
            return causes;
        }
        if (parts.read() == 0) {
            causes.add("the snapshot is empty, and would delete all " + stored.getAsLong() + " records");
            return causes;
        }
        tooMany().or(this::cutOff).ifPresent(causes::add);
        return causes;
    }

    private Optional<String> tooMany() {
        // Each unreadable row may be one of the missing. Any more than that, and the file is short as well as broken.
        UnreadableRows unreadable = viewRun.unreadable();
        long deletes = tally.get(Extra.GUARDED_DELETES) - (unreadable.withhold() ? unreadable.count() : 0);
        String cause = viewRun.view().shape().where() == null
                ? "are missing from the snapshot"
                : "are missing or fail the filter";
        return viewRun.view().guard().deleteLimits().stream()
                .filter(limit -> deletes > limit.count() && limit.exceededBy(deletes, stored.getAsLong()))
                .findFirst()
                .map(limit -> deletes + " of " + stored.getAsLong()
                        + " records " + cause + ", more than guard.deleted (" + limit
                        + "); if they are gone, go on with --force");
    }

    private Optional<String> cutOff() {
        LastExport last = viewRun.scopes().last();
        int present = parts.ends(viewRun.view()).size();
        if (!viewRun.view().guard().cutOff() || provedWhole(last)) {
            return Optional.empty();
        }
        Set<String> missing = Set.copyOf(tally.missingEnds());
        for (int part = 0; part < last.ends().size(); part++) {
            List<String> keys = LastExport.keysOf(last.ends().get(part));
            // The few records of a small part may well all go, but then the part would still be there.
            boolean telling =
                    keys.size() == LastExport.END_KEYS || present < last.ends().size();
            if (telling && missing.containsAll(keys)) {
                String where = viewRun.view().scoped()
                        ? "a scope of "
                        : last.ends().size() == 1 ? "" : "part " + (part + 1) + " of ";
                return Optional.of("the export stops early or lacks a part: the last " + keys.size() + " keys of "
                        + where + "the last snapshot are all missing" + IF_WHOLE);
            }
        }
        return unfinished(last);
    }

    private Optional<String> unfinished(LastExport last) {
        long missing = tally.get(Extra.MISSING);
        if (last.unfinished() == LastExport.UNKNOWN
                || parts.unfinished() <= last.unfinished()
                || missing + tally.get(Extra.UNFINISHED_CHANGES) == 0) {
            return Optional.empty();
        }
        String uri = parts.all().stream()
                .filter(SplitResult.Part::unfinished)
                .findFirst()
                .orElseThrow()
                .uri();
        return Optional.of(
                "the last line of " + uri + " is unfinished: it has no line end, unlike the last snapshot's, and "
                        + (missing > 0 ? missing + " keys are missing" : "its record has changed") + IF_WHOLE);
    }

    /** A wrong count has failed the run by now. A part's own count cannot show that another part is absent. */
    private boolean provedWhole(LastExport last) {
        List<SplitResult.Part> all = parts.all();
        return run.expectedRows() != null
                || all.stream().anyMatch(part -> !part.totals().isEmpty())
                || ((viewRun.view().scoped() ? parts.ends(viewRun.view()).size() : all.size())
                                >= last.ends().size()
                        && all.stream().allMatch(SplitResult.Part::counted));
    }
}
