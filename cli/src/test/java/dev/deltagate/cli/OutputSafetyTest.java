package dev.deltagate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.cli.command.Exit;
import dev.deltagate.cli.io.LineSink;
import java.io.File;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Real processes whose output is somebody else's, closed or moved, and a server under strain. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OutputSafetyTest extends Workspace {
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private String feed;
    private String export;
    private int port;

    @BeforeEach
    void writeFiles() {
        feed = file("items.yaml", "key: [sku]");
        export = file("export.csv", "sku,qty\nA,1\n");
    }

    @Test
    void outNeverCutsWhatIsNotItsOwnTornLine() throws Exception {
        finish(start(child("128m", "run", feed, export, "--out", file("settings.json", "{\"a\":1}"))))
                .refused(Exit.BAD_INPUT, "something other than changes");
        assertThat(read("settings.json")).isEqualTo("{\"a\":1}");
        for (String foreign :
                List.of("{\n\"a\":1\n}", "{\"a\":1}\n{\"a\":", "{", "\0\0", "{\"version\":1,\"id\":\"a\"} x")) {
            cli("run", feed, export, "--out", file("other", foreign)).refused(Exit.BAD_INPUT, "something other than");
            assertThat(read("other")).isEqualTo(foreign);
        }
    }

    @Test
    void outKeepsWholeMessagesWhereverTheLastWasCut() throws IOException {
        String line = cli("run", feed, export).expect(0).out();
        for (int kept = 0; kept < line.length(); kept++) {
            for (String zeros : List.of("", "\0\0")) {
                LineSink.appending(Path.of(file("out", line + line.substring(0, kept) + zeros)))
                        .close();
                assertThat(read("out")).isEqualTo(kept == line.length() - 1 ? line + line : line);
            }
        }
    }

    @Test
    void closedStreamsTakeNoChanges() throws Exception {
        // An unpacked archive whose java runs these classes, and skips the launcher's training.
        Files.copy(ROOT.resolve("deltagate"), folder.resolve("deltagate"));
        Files.createDirectories(folder.resolve("lib"));
        Files.createDirectories(folder.resolve("bin"));
        file("lib/deltagate.jar", "");
        String java = child("128m").command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        String script =
                "#!/bin/sh\nuntil [ \"$1\" = -jar ]; do shift || exit; done; shift 2; exec " + java + " \"$@\"\n";
        assertThat(new File(file("bin/java", script)).setExecutable(true)).isTrue();

        for (String closing : List.of("export.csv <&- >&-", "export.csv --out /dev/stdout <&- >&- 2>&-", "- <&-")) {
            var shell = new ProcessBuilder("bash", "-c", "bash deltagate run items.yaml " + closing)
                    .directory(folder.toFile());
            shell.environment().putAll(Map.of("JAVA_HOME", path(""), "XDG_CACHE_HOME", path("cache")));
            Result result = finish(start(shell));
            assertThat(result.status()).as(closing).isIn(Exit.RETRY, Exit.BAD_INPUT);
            assertThat(result.err()).matches(closing.contains("2>") ? "" : "(?s).*(standard output|stdin could not).*");
        }
        assertThat(cli("run", feed, export).sent()).containsExactly("new A");
    }

    @Test
    void aServerOutlastsAMovedFileStalledClientsAndLargePages() throws Exception {
        serve();
        assertThat(post("sku\nA\n").join().statusCode()).isEqualTo(200);
        Files.move(folder.resolve("out"), folder.resolve("moved"));
        post("sku\nB\n").join();
        assertThat(Result.labels(read("out").lines().toList())).containsExactly("new B");
        Files.delete(folder.resolve("out"));

        var stalled = new ArrayList<Socket>();
        for (int i = 0; i < 70; i++) {
            stalled.add(new Socket("127.0.0.1", port));
            String head = "POST /feeds/items/records HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9999999\r\n\r\nsku";
            stalled.get(i).getOutputStream().write(head.getBytes(UTF_8));
        }
        assertThat(post("sku\nC\n").join().statusCode()).isEqualTo(200);
        assertThat(Result.labels(read("out").lines().toList())).containsExactly("new C");
        assertThat(Result.labels(read("moved").lines().toList())).containsExactly("new A");

        String large = rows(800, i -> "K" + i + "," + "x".repeat(10_000));
        var answers = Stream.generate(() -> post(large)).limit(12).toList().stream()
                .map(CompletableFuture::join)
                .toList();
        assertThat(answers).extracting(HttpResponse::statusCode).containsOnly(200, 503);
        assertThat(answers)
                .filteredOn(answer -> answer.statusCode() == 503)
                .allMatch(answer -> answer.headers().firstValue("Retry-After").isPresent());
        assertThat(post(large).join().statusCode()).isEqualTo(200);

        for (Socket socket : stalled) {
            try (socket) {
                assertThat(socket.getInputStream().read()).isEqualTo(-1);
            }
        }
    }

    private void serve() throws IOException {
        ProcessBuilder command = child("128m", "serve", "--port", "0", "--out", "out");
        command.command().add(1, "-Dsun.net.httpserver.maxReqTime=5");
        String greeting = start(command)
                .errorReader()
                .lines()
                .filter(line -> line.startsWith("listening"))
                .findFirst()
                .orElseThrow();
        port = Integer.parseInt(greeting.substring(greeting.lastIndexOf(':') + 1));
    }

    private CompletableFuture<HttpResponse<Void>> post(String csv) {
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/feeds/items/records"))
                .header("Content-Type", "text/csv")
                .POST(HttpRequest.BodyPublishers.ofString(csv));
        return client.sendAsync(request.build(), HttpResponse.BodyHandlers.discarding());
    }
}
