package dev.deltagate.sqlite;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.FileErrors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The operating system's lock on a feed, shared by this process's threads. It ends with the process. */
final class FeedLock {
    private static final Duration POLL = Duration.ofMillis(20);
    private static final int PID_BYTES = 20;

    private final String feed;
    private final Path folder;
    private final Path file;
    private @Nullable FileChannel channel;
    private int holders;
    private volatile long tenure;

    FeedLock(String feed, Path folder) {
        this.feed = feed;
        this.folder = folder;
        this.file = folder.resolve(feed + ".lock");
    }

    /** Differs each time the lock is taken, and is 0 while it is not held. */
    long tenure() {
        return tenure;
    }

    void acquire(Duration patience, Consumer<String> notices) {
        long start = System.nanoTime();
        try {
            for (int attempt = 0; !tryAcquire(); attempt++) {
                if (System.nanoTime() - start >= patience.toNanos()) {
                    throw DeltagateException.busy(holder() + "; try again when it ends");
                }
                // Not at once: the holder may still be writing its name.
                if (attempt == 2) {
                    notices.accept(holder() + "; waiting up to " + patience.toSeconds() + " s");
                }
                LockSupport.parkNanos(POLL.toNanos());
            }
        } catch (IOException e) {
            throw FileErrors.of("cannot lock " + file, e);
        }
    }

    /** Runs {@code last} before the last holder lets go. */
    synchronized void release(Runnable last) {
        if (--holders > 0) {
            return;
        }
        try (FileChannel closing = channel) {
            channel = null;
            tenure = 0;
            last.run();
        } catch (IOException e) {
            throw FileErrors.of("cannot unlock " + file, e);
        }
    }

    private synchronized boolean tryAcquire() throws IOException {
        if (holders == 0) {
            Files.createDirectories(folder);
            FileChannel opened = FileChannel.open(file, CREATE, READ, WRITE);
            try {
                // Past the text, which others must be able to read where locks are mandatory.
                if (opened.tryLock(PID_BYTES, 1, false) == null) {
                    return false;
                }
                String pid = Long.toString(ProcessHandle.current().pid());
                opened.write(US_ASCII.encode(pid + " ".repeat(PID_BYTES - pid.length())), 0);
                channel = opened;
                tenure = ThreadLocalRandom.current().nextLong() | 1;
            } finally {
                if (channel == null) {
                    opened.close();
                }
            }
        }
        holders++;
        return true;
    }

    private synchronized String holder() throws IOException {
        var pid = ByteBuffer.allocate(PID_BYTES);
        // Closing any handle on the file would drop a lock that another thread has just taken.
        if (channel == null) {
            try (FileChannel in = FileChannel.open(file, READ)) {
                in.read(pid);
            }
        }
        return "feed " + feed + " is in use by process "
                + US_ASCII.decode(pid.flip()).toString().strip();
    }
}
