package dev.deltagate.delivery.target;

import dev.deltagate.core.sink.Answer;
import dev.deltagate.core.sink.Change;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.target.Operation;
import dev.deltagate.core.target.Target;
import java.util.List;
import java.util.stream.IntStream;

/** Lets a run write to a view's target itself, so that a fingerprint is stored only once the target has that record. */
record TargetSink(Target settings, MappedTarget target, Patience patience) implements Sink {
    /** The most records that a crash repeats, unless more are under way at once. */
    private static final int REPEATED = 1_000;

    @Override
    public List<Answer> publish(List<Change> changes, Runnable beforeCall) {
        List<Outcome> outcomes = target.deliver(changes.stream().map(Parcel::of).toList(), patience, beforeCall);
        return IntStream.range(0, changes.size())
                .mapToObj(i -> answer(changes.get(i), outcomes.get(i)))
                .toList();
    }

    /** A whole number of full requests. */
    @Override
    public int batchSize() {
        int atOnce = Math.min(settings.concurrency(), settings.rate().requests());
        return settings.operations()
                .mapToInt(Operation::mostRecords)
                .map(records -> records * Math.max(atOnce, REPEATED / records))
                .min()
                .orElseThrow();
    }

    private static Answer answer(Change change, Outcome outcome) {
        return switch (outcome.kind()) {
            case ACCEPTED -> Answer.ACCEPTED;
            case REFUSED -> Answer.refused(outcome.explanation());
            case THROTTLED, FAILED ->
                Answer.notYet(outcome.reason() + ", for "
                        + (change.origin().line() == 0
                                ? "a delete"
                                : "line " + change.origin().line() + " of "
                                        + change.origin().uri())
                        + "; what was accepted is stored, so run it again for the rest");
        };
    }
}
