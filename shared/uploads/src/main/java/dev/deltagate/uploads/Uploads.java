package dev.deltagate.uploads;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.client.AwsClients;
import dev.deltagate.aws.s3.S3Feeds;
import dev.deltagate.aws.sqs.QueueOutputs;
import dev.deltagate.core.Engine;
import dev.deltagate.core.sink.Outputs;
import dev.deltagate.uploads.queue.FeedLeases;
import dev.deltagate.uploads.queue.UploadObserver;
import dev.deltagate.uploads.queue.UploadQueue;
import dev.deltagate.uploads.queue.UploadSettings;
import dev.deltagate.uploads.queue.Waker;
import dev.deltagate.uploads.worker.AttemptRecorder;
import dev.deltagate.uploads.worker.Executions;
import dev.deltagate.uploads.worker.QueueWorker;
import dev.deltagate.uploads.worker.UploadRuns;
import dev.deltagate.uploads.workflow.ObjectRequests;
import dev.deltagate.uploads.workflow.PageTasks;
import dev.deltagate.uploads.workflow.Steps;
import dev.deltagate.uploads.workflow.TaskErrors;
import dev.deltagate.uploads.workflow.Tasks;

/** All that handles a stack's uploads, put together: each function's way in. */
public record Uploads(InboxEvents events, Steps steps, Tasks tasks) {
    /** Makes no request. */
    public static Uploads of(
            AwsClients aws, Stack stack, Engine engine, UploadObserver observer, UploadSettings settings) {
        var feeds = new S3Feeds(aws, stack.feeds());
        Outputs queues = QueueOutputs.of(aws, stack);
        var queue = new UploadQueue(engine.runs().documents(), aws.scheduler());
        var leases = new FeedLeases(queue.documents(), aws.scheduler(), observer);
        var runs = new UploadRuns(aws, stack, engine, feeds, queues);
        var recorder = new AttemptRecorder(aws, stack, queue, engine.runs(), observer);
        var executions = new Executions(aws, stack, observer);
        var waker = new Waker(aws, stack);
        var worker = new QueueWorker(queue, leases, runs, recorder, executions, waker, settings, observer);
        var errors = new TaskErrors(aws, stack, observer);
        var requests = new ObjectRequests(aws, stack, feeds, queue);
        var pages = new PageTasks(aws, stack, engine, feeds, queues, observer);
        return new Uploads(
                new InboxEvents(queue, leases, worker, recorder, observer),
                new Steps(queue, leases, requests, runs, recorder, worker, errors),
                new Tasks(pages, requests, queue, worker, recorder, errors));
    }
}
