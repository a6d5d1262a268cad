package dev.deltagate.core.admin;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.internal.plan.Classifier;
import dev.deltagate.core.ledger.Edition;
import dev.deltagate.core.ledger.FingerprintSettings;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Keyspace;
import dev.deltagate.core.ledger.ViewState;
import dev.deltagate.core.ledger.ViewStates;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One keyspace of a feed, with the settings that its entries were made under.
 *
 * @param current whether its key is the one that the view's runs go by now
 */
record Generation(Keyspace space, View view, Edition edition, boolean current) {
    /** The keyspace may be an earlier key's, or belong to a view that has left the feed file. */
    static Generation of(Keyspace space, Feed feed, ViewStates states) {
        View named = feed.views().stream()
                .filter(view -> view.name().equals(space.view()))
                .findFirst()
                .orElseGet(() -> bare(space));
        ViewState state = states.read(named).state();
        Edition edition = Stream.concat(Stream.of(state.edition()), state.others().stream())
                .filter(it -> it.generation() == space.generation())
                .findFirst()
                .orElse(state.edition());
        FingerprintSettings settings = edition.settings();
        return new Generation(
                space,
                settings.applyTo(named, settings.key()),
                edition,
                settings.sameKey(FingerprintSettings.of(named)));
    }

    Classifier classifier() {
        return new Classifier(view, edition, null, key -> 0);
    }

    /** Refuses to go on while a run is writing. */
    static void requireIdle(Keyspace space, Map<Integer, Head> heads, long now) {
        if (heads.values().stream().anyMatch(head -> !head.doubt().isEmpty() && head.deadline() > now)) {
            throw DeltagateException.busy("a run is writing to view " + space.view() + " of feed " + space.feed()
                    + "; try again when it has ended");
        }
    }

    private static View bare(Keyspace space) {
        View plain = FeedFile.parse(space.feed(), "").views().get(0);
        return plain.with(space.view(), plain.key(), plain.comparison());
    }
}
