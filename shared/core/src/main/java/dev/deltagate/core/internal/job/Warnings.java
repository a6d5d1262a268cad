package dev.deltagate.core.internal.job;

import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.plan.ViewRun;
import dev.deltagate.core.internal.split.Parts;
import dev.deltagate.core.internal.work.Migration;
import dev.deltagate.core.internal.work.Tally;
import dev.deltagate.core.internal.work.Tally.Extra;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Run;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Words what a user should know about one view of a run. */
final class Warnings {
    private Warnings() {}

    /** Names the view only where there is a choice. */
    static String about(Run run, String view) {
        return run.feed().views().size() == 1 ? "" : "view " + view + ": ";
    }

    static List<String> of(Run run, Parts parts, ViewRun viewRun, Tally tally, long refusedAsides) {
        View view = viewRun.view();
        var warnings = new ArrayList<String>();
        unseenFields(parts, view).ifPresent(warnings::add);
        if (viewRun.unreadable().withheld(tally)) {
            String waiting =
                    tally.get(Extra.WAITING) == 0 ? "" : " and changed records wait (" + tally.get(Extra.WAITING) + ")";
            warnings.add(
                    "deletes were withheld (" + tally.get(Extra.WITHHELD) + ")" + waiting + ", because the input has "
                            + count(viewRun.unreadable().count(), "row")
                            + " with no readable key (malformed or blank), which could be any record;"
                            + " mend the export, or send them with --force");
        }
        if (!viewRun.scopes().superseded().isEmpty()) {
            warnings.add(count(viewRun.scopes().superseded().size(), "scope")
                    + " left alone and counted as filtered, since a newer snapshot has begun there");
        }
        Migration migration = viewRun.migration();
        if (migration != null && migration.changesKey() && tally.get(Extra.UNDELETED) > 0) {
            warnings.add(
                    "the new key is not adopted yet, because " + count(tally.get(Extra.UNDELETED), "missing key")
                            + " must first be deleted under the old one; run --migrate again, with deletes.after at 1 and no unreadable rows");
        }
        long rejected = tally.get(Verdict.REJECTED);
        if (rejected > 0 && view.screening().onError() != View.OnError.DISCARD) {
            example(tally, Verdict.REJECTED)
                    .ifPresent(first -> warnings.add(count(rejected, "row") + " rejected, such as " + first));
        }
        example(tally, Extra.CONFLICTS)
                .ifPresent(first ->
                        warnings.add(count(tally.get(Extra.CONFLICTS), "row") + " in conflict, such as " + first));
        example(tally, Extra.REFUSED)
                .ifPresent(first -> warnings.add(
                        count(tally.get(Extra.REFUSED), "change") + " refused and still owed, such as " + first));
        example(tally, Extra.DECIMAL_COMMAS)
                .ifPresent(first -> warnings.add(first + " has a number with a comma, which is compared as text;"
                        + " start its normalisers with the export's locale, as in number(de-DE)"));
        if (refusedAsides > 0) {
            warnings.add(count(refusedAsides, "row") + " refused by the duplicates or rejects queue");
        }
        return warnings.stream().map(text -> about(run, view.name()) + text).toList();
    }

    /** Without a header, a misspelt name shows only in that no record has it. */
    static Optional<String> unseenFields(Parts parts, View view) {
        Set<String> unseen = unseen(parts, view);
        if (unseen.isEmpty() || parts.read() == parts.malformed()) {
            return Optional.empty();
        }
        var names = parts.hasHeader() ? parts.columns().names() : parts.names();
        return Optional.of(parts.uris().get(0) + ": no record has " + String.join(", ", unseen)
                + "; correct the feed's settings or the export. The fields are: " + String.join(", ", names));
    }

    static Set<String> unseen(Parts parts, View view) {
        var unseen = new LinkedHashSet<>(parts.shares(view).get(0).unseen());
        parts.shares(view).forEach(share -> unseen.retainAll(share.unseen()));
        return unseen;
    }

    private static Optional<String> example(Tally tally, Enum<?> what) {
        return Optional.ofNullable(tally.examples().get(what.name()));
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
