package dev.deltagate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.cli.io.Terminal;
import dev.deltagate.cli.options.CommandContext;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.runtime.SystemScheduler;
import dev.deltagate.emulators.Emulators;
import dev.deltagate.emulators.Reply;
import dev.deltagate.emulators.Webhook;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class ServeTest extends Workspace {
    private static final Pattern LISTENING = Pattern.compile("listening on http://127.0.0.1:(\\d+)\n");
    private static final String HOST = "Host: 127.0.0.1";
    private static final String CSV = "Content-Type: text/csv";
    private static final String JSON = "Content-Type: application/json";
    private static final String PAGE = "sku,qty\nsecret,1\n";

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private Thread server;
    private int port;

    @AfterEach
    void stop() throws InterruptedException {
        if (server != null) {
            server.interrupt();
            server.join();
        }
    }

    @Test
    void onlyRealChangesReachStandardOutput() {
        String feed = file("stock.yaml", "key: [sku]");
        serve();

        assertThat(post("records?dryRun=true", PAGE)).contains("\"verdict\":\"new\"");
        assertThat(post("check", "sku,qty\nother,1\n")).contains("\"token\"");
        assertThat(out.size()).isZero();
        assertThat(post("records", PAGE)).startsWith("HTTP/1.1 200").contains("\"verdict\":\"new\"");
        assertThat(post("records", PAGE)).contains("\"verdict\":\"unchanged\"");

        assertThat(out.toString(UTF_8)).hasLineCount(1).contains("\"key\":{\"sku\":\"secret\"}");
        assertThat(err.toString(UTF_8)).contains("stock records: 200").doesNotContain("secret");
        assertThat(cli("run", feed, file("page.csv", PAGE)).out()).isEmpty();
    }

    @Test
    void feedFilesChangeWithoutARestart() throws IOException {
        serve("--out", path("changes.jsonl"));
        assertThat(post("records", PAGE)).startsWith("HTTP/1.1 404");

        file("stock.yml", "kye: [sku]");
        assertThat(post("records", PAGE)).startsWith("HTTP/1.1 500").contains("kye");
        file("stock.yml", "key: [sku]");
        assertThat(post("records", PAGE)).startsWith("HTTP/1.1 200");
        // An editor that is saving may leave the file empty for a moment.
        file("stock.yml", "");
        assertThat(post("records", PAGE)).startsWith("HTTP/1.1 500").contains("the feed file is empty");

        assertThat(read("changes.jsonl")).hasLineCount(1);
    }

    @Test
    void refusesWhatAWebPageCouldSend() {
        file("stock.yaml", "key: [sku]");
        serve();
        String records = "POST /feeds/stock/records";

        assertThat(List.of(
                        send(records, PAGE, "Host: rebound.example:" + port, CSV),
                        send(records, PAGE, "Host: localhost.example", CSV),
                        send(records, PAGE, CSV),
                        send(records, PAGE, HOST, CSV, "Origin: null"),
                        send(records, PAGE, HOST, CSV, "Origin: http://127.0.0.1:" + port),
                        send(records, PAGE, HOST, CSV, "Sec-Fetch-Site: same-site"),
                        send("GET /feeds/stock/runs", "", HOST, "Sec-Fetch-Site: cross-site"),
                        send("OPTIONS /feeds/stock/records", "", HOST, "Origin: https://site.example")))
                .allSatisfy(
                        answer -> assertThat(answer).startsWith("HTTP/1.1 403").doesNotContain("Access-control"));
        assertThat(send(records, PAGE, HOST, "Content-Type: text/plain")).startsWith("HTTP/1.1 415");
        assertThat(send("POST /feeds/stock/release", "", HOST)).startsWith("HTTP/1.1 415");
        assertThat(send("POST /feeds/stock/release", "", HOST, JSON)).startsWith("HTTP/1.1 400");
        assertThat(send("POST /feeds/..%2Fstock/records", PAGE, HOST, CSV)).startsWith("HTTP/1.1 404");
        assertThat(send("GET /feeds/stock/runs", "", "Host: localhost:" + port, "Sec-Fetch-Site: none"))
                .endsWith("{\"runs\":[]}");
        assertThat(out.size()).isZero();
    }

    @Test
    void anOversizedBodyGetsItsAnswer() {
        file("stock.yaml", "key: [sku]");
        serve();

        assertThat(post("records", "x".repeat(Limits.PAGE_BYTES + (4 << 20)))).startsWith("HTTP/1.1 413");
    }

    @Test
    void simultaneousSubmissionsPassOnceOnTheEmbeddedLedger() {
        file("stock.yaml", "dedupe: {window: 30m}");
        serve();

        List<String> answers = new SystemScheduler()
                .map(
                        IntStream.range(0, 160).boxed().toList(),
                        16,
                        call -> post(call % 3 == 0 ? "records?dryRun=true" : "records", "sku\n" + call / 16 + "\n"));

        assertThat(answers).allMatch(answer -> answer.startsWith("HTTP/1.1 200"));
        assertThat(out.toString(UTF_8)).hasLineCount(10);
    }

    @Test
    void withATableChangesGoToTheFeedsQueue() {
        Emulators emulators = Emulators.get();
        aws = emulators.environment();
        String queue = emulators.newFifoQueue();
        file("stock.yaml", "key: [sku]\nqueue: " + queue);
        serve("--table", emulators.newTable());

        assertThat(post("records", PAGE)).contains("\"verdict\":\"new\"", "\"usage\"");
        assertThat(post("records", PAGE)).contains("\"verdict\":\"unchanged\"");

        assertThat(emulators.drain(queue)).hasSize(1);
        assertThat(out.size()).isZero();
    }

    @Test
    void aPageGoesToTheFeedsTargetAndARefusedRecordStaysOwed() {
        try (var target = new Webhook(
                request -> request.number() == 1 ? Reply.json(422, "no such shelf") : Webhook.status(200))) {
            file("stock.yaml", "key: [sku]\ntarget: {url: '" + target.url() + "', upsert: {method: POST}}");
            serve();

            assertThat(post("records?dryRun=true", PAGE)).contains("\"verdict\":\"new\"");
            assertThat(post("records", PAGE)).contains("\"verdict\":\"rejected\"", "no such shelf");
            post("records", PAGE);
            assertThat(post("records", PAGE)).contains("\"verdict\":\"unchanged\"");

            assertThat(target.requests()).hasSize(2);
            assertThat(out.size()).isZero();
            assertThat(err.toString(UTF_8)).doesNotContain("shelf");
        }
    }

    @Test
    void badOptionsAreNamed() {
        String feed = file("stock.yaml", "key: [sku]");
        serve();

        assertThat(cli("serve", "--feeds", path(""), "--port", "" + port).err()).contains("choose another with --port");
        assertThat(cli("serve", "--feeds", feed, "--port", "0").err()).contains("is not a folder");
        assertThat(cli("serve", "--feeds", path(""), "--port", "0", "--out", feed)
                        .err())
                .contains("the same file");
    }

    private void serve(String... options) {
        var args = new ArrayList<>(List.of("serve", "--feeds", path(""), "--port", "0"));
        args.addAll(List.of(options));
        var terminal = new Terminal(InputStream.nullInputStream(), out, new PrintStream(err, true, UTF_8), false);
        server = new Thread(() -> {
            try (var context = new CommandContext(terminal, aws)) {
                new Cli(context).run(args.toArray(String[]::new));
            }
        });
        server.start();
        Matcher listening = LISTENING.matcher("");
        while (!listening.reset(err.toString(UTF_8)).find()) {
            assertThat(server.isAlive()).as(() -> err.toString(UTF_8)).isTrue();
            new SystemScheduler().sleep(10);
        }
        port = Integer.parseInt(listening.group(1));
    }

    private String post(String route, String csv) {
        return send("POST /feeds/stock/" + route, csv, HOST, CSV);
    }

    /** By hand, since the JDK's client will not set Host. */
    private String send(String target, String body, String... headers) {
        String head = target + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\nConnection: close\r\n"
                + "Content-Length: " + body.length() + "\r\n\r\n";
        try (var socket = new Socket("127.0.0.1", port)) {
            socket.getOutputStream().write((head + body).getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
