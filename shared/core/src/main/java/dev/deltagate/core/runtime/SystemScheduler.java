package dev.deltagate.core.runtime;

import dev.deltagate.core.base.DeltagateException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;

/** The real clock and real threads. */
public class SystemScheduler implements Scheduler {
    // Not a seeded generator: every function restored from one SnapStart snapshot would share its sequence.
    private final SecureRandom random = new SecureRandom();

    @Override
    public long now() {
        return System.currentTimeMillis();
    }

    @Override
    public void sleep(long millis) {
        await(new CountDownLatch(1), millis);
    }

    @Override
    public long random() {
        return random.nextLong();
    }

    @Override
    public Timer every(long millis, Runnable task) {
        var stop = new CountDownLatch(1);
        var worker = new Worker(() -> {
            while (!await(stop, millis)) {
                task.run();
            }
        });
        return () -> {
            stop.countDown();
            worker.await();
        };
    }

    @Override
    public <T, R> List<R> map(List<T> items, int threads, Function<T, R> task) {
        var results = new AtomicReferenceArray<R>(items.size());
        var next = new AtomicInteger();
        Runnable work = () -> {
            try {
                for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
                    results.set(i, task.apply(items.get(i)));
                }
            } finally {
                // After a failure the other threads take nothing new.
                next.set(items.size());
            }
        };
        var workers = new ArrayList<Worker>();
        while (workers.size() < Math.min(threads, items.size()) - 1) {
            workers.add(new Worker(work));
        }
        try {
            work.run();
        } finally {
            workers.forEach(Worker::await);
        }
        workers.forEach(Worker::rethrow);
        var list = new ArrayList<R>();
        for (int i = 0; i < items.size(); i++) {
            list.add(results.get(i));
        }
        return list;
    }

    private static boolean await(CountDownLatch latch, long millis) {
        try {
            return latch.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw DeltagateException.unavailable("the run was interrupted", e);
        }
    }
}
