package dev.deltagate.core.internal.work;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.ledger.ViewStates;
import dev.deltagate.core.report.Verdict;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.spool.Spool;
import org.jspecify.annotations.Nullable;

/**
 * All that the steps of one run share.
 *
 * @param listener for callers that want each record's verdict
 */
public record RunContext(
        Run run,
        Services services,
        Resources resources,
        @Nullable Listener listener) {
    public Spool spool() {
        return resources.spool();
    }

    public void checkDeadline() {
        if (services.scheduler().now() >= resources.deadline()) {
            throw DeltagateException.busy("the run reached its deadline; nothing is lost, so run it again");
        }
    }

    public ViewStates states() {
        return services.states(run.feed());
    }

    public RunContext in(Mode other) {
        return new RunContext(run.in(other), services, resources, listener);
    }

    /** Null if the mode sends changes nowhere. */
    public @Nullable Sink changes(View view) {
        return run.mode().sends() || run.mode() == Mode.DRY_RUN ? outputs().changes(view) : null;
    }

    /** Where the view's duplicates or rejects go, if anywhere. */
    public @Nullable Sink asides(View view, Verdict verdict) {
        if (verdict == Verdict.DUPLICATE) {
            return outputs().duplicates(view);
        }
        return view.screening().onError() == View.OnError.DISCARD
                ? null
                : outputs().rejects(view);
    }

    /** Whether anyone wants these rows themselves, beyond their count. */
    public boolean lists(View view, Verdict verdict) {
        boolean putOut = verdict == Verdict.DUPLICATE || verdict == Verdict.REJECTED;
        return listener != null || (putOut && (run.mode() == Mode.MIGRATE || asides(view, verdict) != null));
    }

    public void tell(View view, WorkItem item, long sequence) {
        if (listener != null) {
            listener.settled(view, item, sequence);
        }
    }

    private Outputs outputs() {
        return run.mode().sends() ? resources.outputs() : resources.outputs().rehearsal();
    }

    /** Hears, on the run's own thread, of each row and key that was not simply unchanged. */
    @FunctionalInterface
    public interface Listener {
        /** The sequence is that of the claim under which the item was applied, if any. */
        void settled(View view, WorkItem item, long sequence);
    }
}
