package dev.deltagate.core.simulation;

import dev.deltagate.core.Engine;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.report.PageResult;
import dev.deltagate.core.report.Report;
import dev.deltagate.core.run.Mode;
import dev.deltagate.core.run.Resources;
import dev.deltagate.core.run.Run;
import dev.deltagate.core.spool.LocalSpool;
import dev.deltagate.core.spool.Spool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A user of one host, whose requests meet the given faults. An empty result means that the call crashed or failed. */
record Client(World world, Host host, Faults faults) {
    Optional<Report> file(Upload upload) {
        return file(upload, newRun(upload, false));
    }

    /** A retry passes the same run again. */
    Optional<Report> file(Upload upload, Run run) {
        Submission submission = begin("file", upload, run);
        Optional<Report> report = invoke(
                submission, () -> host.engine.run(run, List.of(upload.table()), resources(upload, new LocalSpool())));
        report.ifPresent(it -> world.reported(submission, it, true));
        return report;
    }

    Optional<Report> staged(Upload upload) {
        return staged(upload, newRun(upload, false));
    }

    Optional<Report> staged(Upload upload, Run run) {
        Submission submission = begin("staged file", upload, run);
        Optional<Report> report = new StateMachine(this, submission, upload).run();
        world.end(submission, report.isPresent());
        report.ifPresent(it -> world.reported(submission, it, false));
        return report;
    }

    Optional<PageResult> page(Upload upload) {
        Run run = newRun(upload, true);
        Submission submission = begin("page", upload, run);
        if (upload.mode() == Mode.CHECK) {
            world.downstreams.forEach(it -> it.marking(submission));
        }
        Optional<PageResult> page =
                invoke(submission, () -> host.engine.page(run, upload.table(), resources(upload, new LocalSpool())));
        page.ifPresent(it -> world.reported(submission, it.report(), true));
        return page;
    }

    /** Checks rows, and returns a permit for each one that a view wants written. */
    List<Permit> check(List<Product> rows) {
        return check(Upload.of(rows));
    }

    List<Permit> check(Upload upload) {
        List<Product> rows = upload.rows();
        var permits = new ArrayList<Permit>();
        List<Map<String, PageResult.Mark>> marks =
                page(upload.in(Mode.CHECK)).map(PageResult::records).orElse(List.of());
        for (int i = 0; i < marks.size(); i++) {
            for (Downstream view : world.downstreams) {
                String token = marks.get(i).get(view.view.name()).token();
                if (token != null) {
                    permits.add(new Permit(view, rows.get(i), token));
                }
            }
        }
        return permits;
    }

    /** Writes to the targets, and returns the commit that is then owed. */
    Consumer<Client> write(List<Permit> permits) {
        List<Product> rows = permits.stream().map(Permit::row).toList();
        List<String> tokens = permits.stream().map(Permit::token).toList();
        world.time.note(() -> "a caller writes " + rows);
        permits.forEach(permit -> permit.view.written(permit.row));
        return owe("commit", rows, engine -> engine.commit(world.feed, tokens, Resources.NO_DEADLINE));
    }

    /** Damages a record in the target, and asks for it again. */
    void resend(Target target, String sku) {
        target.spoil(sku);
        List<Key> keys = List.of(Key.of(sku));
        owe(
                        "resend",
                        named(List.of(sku)),
                        engine -> engine.resend(world.feed, target.view, keys, Resources.NO_DEADLINE))
                .accept(this);
    }

    /** Empties the target, and asks for everything again. */
    void resendAll(Target target) {
        target.wipe();
        owe(
                        "resend all",
                        named(Product.SKUS),
                        engine -> engine.resendAll(world.feed, target.view, Resources.NO_DEADLINE))
                .accept(this);
    }

    /** Has the targets lose what a run sent, and asks for that run again. One that crashed has no report to ask by. */
    void resendRun(String run) {
        Submission lookup = world.begin(List.of(), () -> "looking for run " + run);
        Supplier<Boolean> reported =
                () -> host.engine.runs().find(world.feed.name(), run).isPresent();
        if (!new Client(world, host, Faults.NONE).invoke(lookup, reported).orElseThrow()) {
            return;
        }
        List<String> sent = world.targets.stream()
                .flatMap(target -> target.lose(run).stream())
                .toList();
        owe("resend run", named(sent), run, engine -> {
                    try {
                        engine.resendRun(world.feed, run, Resources.NO_DEADLINE);
                    } catch (DeltagateException e) {
                        // A staged run also counts changes that another run sent first. What it did send must come
                        // again even so.
                        if (e.kind() != DeltagateException.Kind.CONFLICT) {
                            throw e;
                        }
                    }
                })
                .accept(this);
    }

    /** Accepts new settings without a run. */
    void release(Settings settings) {
        Submission submission = world.begin(List.of(), () -> "release of " + settings);
        submission.settings = settings;
        world.downstreams.forEach(it -> it.marking(submission));
        invoke(submission, () -> host.engine.acceptSettings(settings.feed()));
    }

    Run newRun(Upload upload, boolean page) {
        Feed feed = upload.settings() == null ? world.feed : upload.settings().feed();
        return new Run(feed, Long.toHexString(host.random()), upload.mode(), page, upload.arrival(), host.now());
    }

    Resources resources(Upload upload, Spool spool) {
        return Resources.of(world, spool)
                .until(upload.patience() == 0 ? Resources.NO_DEADLINE : host.now() + upload.patience());
    }

    private Consumer<Client> owe(String what, List<Product> rows, Consumer<Engine> call) {
        return owe(what, rows, null, call);
    }

    private Consumer<Client> owe(String what, List<Product> rows, @Nullable String repeats, Consumer<Engine> call) {
        var debt = new Consumer<Client>() {
            @Override
            public void accept(Client payer) {
                Submission submission = world.begin(rows, () -> what + " " + rows);
                submission.repeats = repeats;
                world.downstreams.forEach(it -> it.marking(submission));
                Supplier<Boolean> work = () -> {
                    call.accept(payer.host.engine);
                    return true;
                };
                payer.invoke(submission, work).ifPresent(paid -> world.debts.remove(this));
            }
        };
        world.interfere();
        world.debts.add(debt);
        return debt;
    }

    private Submission begin(String what, Upload upload, Run run) {
        Submission submission = world.begin(upload.rows(), () -> what + " " + upload);
        submission.run = run;
        submission.hurried = upload.patience() > 0;
        submission.settings = upload.settings();
        boolean malformed = upload.extra().contains(Upload.MALFORMED);
        submission.unreadable = malformed || upload.extra().contains(Upload.BLANK_KEY);
        submission.hopeless = malformed && upload.rows().isEmpty() && !run.page();
        world.downstreams.forEach(it -> it.began(submission));
        return submission;
    }

    private <T> Optional<T> invoke(Submission submission, Supplier<T> work) {
        Optional<T> result = host.invoke(faults, submission, work);
        world.end(submission, result.isPresent());
        return result;
    }

    private static List<Product> named(List<String> skus) {
        return skus.stream().map(sku -> new Product(sku, "", "")).toList();
    }

    /** A checked record that the caller may write to one view's target. */
    record Permit(Downstream view, Product row, String token) {}
}
