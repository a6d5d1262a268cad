package dev.deltagate.bench.rivals;

import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.sqs.SqsSinks;
import dev.deltagate.core.feed.Feed;
import dev.deltagate.core.feed.FeedFile;
import dev.deltagate.core.record.RowJson;
import dev.deltagate.core.runtime.Scheduler;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.core.sink.Message;
import dev.deltagate.core.sink.MessageSink;
import dev.deltagate.core.source.Source;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/**
 * What people write in place of deltagate: look up each record's digest, send what differs, store. It has deltagate's
 * parser, digest, SDK clients and SQS batches. It finds no deletes, and takes no care against concurrent writers.
 */
public abstract class Baseline {
    public static final int PAGE = 1_000;
    /** Under it, a page's requests are made one after another. */
    public static final Scheduler SERIAL = new SystemScheduler() {
        @Override
        public <T, R> List<R> map(List<T> items, int threads, Function<T, R> task) {
            return super.map(items, 1, task);
        }
    };

    private static final Feed FEED = FeedFile.parse("products", "key: [sku]");

    final DynamoDbClient dynamo;
    final String table;
    private final MessageSink sink;

    Baseline(AwsClients aws, String table, String queue) {
        this.dynamo = aws.dynamo();
        this.table = table;
        this.sink = new SqsSinks(aws, null).get(queue);
    }

    /** The stored digests, by key. */
    abstract Map<String, SdkBytes> read(List<Product> page);

    abstract void write(List<Product> page, List<Product> changes);

    /** Works on so many pages at once, while this thread parses the next. */
    public void run(Source export, int threads) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        var pending = new ArrayDeque<CompletableFuture<Void>>();
        try {
            var pager = new Pager(page -> {
                pending.add(CompletableFuture.runAsync(() -> handle(page), pool));
                if (pending.size() > 4 * threads) {
                    pending.remove().join();
                }
            });
            export.read(FEED, pager);
            pager.flush();
            pending.forEach(CompletableFuture::join);
        } finally {
            pool.shutdownNow();
        }
    }

    private void handle(List<Product> page) {
        Map<String, SdkBytes> stored = read(page);
        List<Product> changes = page.stream()
                .filter(product -> !product.digest().equals(stored.get(product.sku())))
                .toList();
        var json = new RowJson();
        List<Message> messages = changes.stream()
                .map(product -> product.message(stored.containsKey(product.sku()) ? "changed" : "new", json))
                .toList();
        sink.send(messages, () -> {});
        write(page, changes);
    }
}
