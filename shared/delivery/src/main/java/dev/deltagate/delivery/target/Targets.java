package dev.deltagate.delivery.target;

import static java.util.Objects.requireNonNull;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.View;
import dev.deltagate.core.ledger.Documents;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.core.sink.Sink;
import dev.deltagate.core.target.Auth;
import dev.deltagate.core.target.HttpSyntax;
import dev.deltagate.core.target.Rate;
import dev.deltagate.core.target.Target;
import dev.deltagate.delivery.target.http.Credential;
import dev.deltagate.delivery.target.http.Secrets;
import dev.deltagate.delivery.target.http.Transport;
import dev.deltagate.delivery.target.rate.RateLimiter;
import java.net.URI;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A process's connections to targets. Views with equal settings share a sender, with its token and its slots. Thread-safe. */
public final class Targets {
    /** Messages bound how many requests an {@link EnvelopeTarget} has under way. */
    private static final int ANY_NUMBER = Integer.MAX_VALUE;

    private final Secrets secrets;
    private final Scheduler scheduler;
    private final @Nullable Documents shared;
    private final Transport transport;
    private final Map<Target, Sender> senders = new ConcurrentHashMap<>();
    private final Map<String, RateLimiter> limiters = new ConcurrentHashMap<>();

    /** Rates hold across all processes with the same {@code shared} documents, or without any for this one alone. */
    public Targets(Secrets secrets, Scheduler scheduler, @Nullable Documents shared) {
        this(secrets, scheduler, shared, Transport.TIMEOUT);
    }

    Targets(Secrets secrets, Scheduler scheduler, @Nullable Documents shared, Duration timeout) {
        this.secrets = secrets;
        this.scheduler = scheduler;
        this.shared = shared;
        this.transport = new Transport(timeout);
    }

    /** For a view that names a target. */
    public MappedTarget of(View view) {
        Target target = requireNonNull(view.target());
        return new MappedTarget(view, target, sender(target));
    }

    /** The view's target as a run's sink. Throws if its credential cannot be had. */
    public Sink sink(View view, Patience patience) {
        Target target = requireNonNull(view.target());
        sender(target).check();
        return new TargetSink(target, of(view), patience);
    }

    /** The target for feeds that name none. Throws {@code SETUP} if a setting is wrong. */
    public EnvelopeTarget envelopes(
            EnvelopeTarget.Options options, Map<String, String> variables, UnaryOperator<String> parameters) {
        String given = variables.get(EnvelopeTarget.CREDENTIAL_VARIABLE);
        String parameter = options.parameter();
        try {
            URI url = HttpSyntax.url(options.url());
            Rate rate = Rate.parse(options.rate());
            Credential credential = null;
            if (given != null || !parameter.isEmpty()) {
                HttpSyntax.confidential(url);
                String origin = parameter.isEmpty() ? EnvelopeTarget.CREDENTIAL_VARIABLE : "parameter " + parameter;
                var auth = new Auth(Auth.Scheme.HEADER, HttpSyntax.headerName(options.header()), origin, null);
                Secrets source = name -> parameter.isEmpty() ? requireNonNull(given) : parameters.apply(parameter);
                credential = new Credential(auth, source, transport, scheduler);
            }
            var sender = new Sender(host(url), credential, limiter(host(url), rate), ANY_NUMBER, transport, scheduler);
            return new EnvelopeTarget(url, rate, sender);
        } catch (IllegalArgumentException e) {
            throw DeltagateException.setup("the target: " + e.getMessage());
        }
    }

    private Sender sender(Target settings) {
        return senders.computeIfAbsent(settings, target -> {
            Rate rate = target.rate();
            // Targets share permits if they give one server the same rate.
            String name = host(target.url()) + ":" + target.url().getPort() + "/" + rate.requests() + "/"
                    + rate.windowMillis();
            Credential credential =
                    target.auth() == null ? null : new Credential(target.auth(), secrets, transport, scheduler);
            return new Sender(
                    host(target.url()), credential, limiter(name, rate), target.concurrency(), transport, scheduler);
        });
    }

    private RateLimiter limiter(String name, Rate rate) {
        return limiters.computeIfAbsent(
                name,
                absent -> shared == null || rate.equals(Rate.UNLIMITED)
                        ? RateLimiter.local(rate, scheduler)
                        : RateLimiter.shared(rate, scheduler, shared, name));
    }

    private static String host(URI url) {
        return url.getHost().toLowerCase(Locale.ROOT);
    }
}
