package dev.deltagate.cli;

import static dev.deltagate.emulators.Webhook.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.cli.command.Exit;
import dev.deltagate.emulators.Webhook;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the commands of docs/recipes.md in a shell, in a copy of their folder. Only ports and hosts differ. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RecipesTest extends Workspace {
    private static final String PRINTED_PORT = "8080";
    private static final Pattern LISTENING = Pattern.compile("listening on http://127.0.0.1:(\\d+)\n");
    private static final String STOCK = "A nightly FTP export to a rate-limited API";

    private final Map<String, String> variables = new HashMap<>();
    private Recipe recipe;
    private String port = "0";

    @ParameterizedTest
    @CsvSource({"Skip unchanged contacts, contacts", "Orders with lines, orders", "A file per site, sites"})
    void printsWhatTheManualShows(String title, String name) throws Exception {
        open(title, name);

        assertThat(run(0).expect(0).out()).isEqualTo(recipe.outputs().get(0));
    }

    @Test
    void storesAFingerprintOnlyOnceItsTargetAccepts() throws Exception {
        open("One source, three targets", "quotes");
        try (var accounts = new Webhook(request -> status(request.number() == 1 ? 422 : 200));
                var contacts = new Webhook(request -> status(request.number() == 2 ? 503 : 200));
                var opportunities = new Webhook(request -> status(201))) {
            aim("quotes.yaml", "billing", accounts);
            aim("quotes.yaml", "mail", contacts);
            aim("quotes.yaml", "crm", opportunities);

            run(0).expect(Exit.REFUSED);
            assertThat(accounts.accepted()).isEmpty();
            run(0).expect(0);
            run(1).expect(0);

            assertThat(accounts.accepted()).containsExactly("{\"address\":\"1 Mill Lane\"}");
            assertThat(contacts.accepted()).hasSize(2);
            assertThat(opportunities.accepted()).hasSize(3).last().asString().contains("\"amount\":1350.00");
        }
    }

    @Test
    void writesAnImportersFiles() throws Exception {
        open("CSV in, CSV out", "prices");
        assertThat(run(0).expect(0).out()).isEqualTo(recipe.outputs().get(0));
    }

    @Test
    void dropsASecondClick() throws Exception {
        open("Drop double-submitted purchases", "purchases");
        serve();

        assertThat(run(1).expect(0).out()).isEqualTo(recipe.outputs().get(0));
    }

    @Test
    void deliversANightlyExportAndDeletesNothingAfterACut() throws Exception {
        open(STOCK, "stock");
        byte[] tuesday = read("tuesday.txt").getBytes(UTF_8);
        int lineEnd = read("tuesday.txt").indexOf("P500");
        try (var ftp = new FtpFolder(folder.resolve("ftp/stock.txt"));
                var target = new Webhook(request -> status(request.number() == 1 ? 429 : 200))) {
            variables.put("EXPORT_URL", ftp.url());
            aim("stock.yaml", "shop", target);
            cli("run", path("stock.yaml"), path("monday.txt"), "--baseline").expect(0);

            ftp.offer(tuesday, lineEnd);
            assertThat(run(0).err()).contains("curl: (18)");
            ftp.offer(read("tuesday.txt").substring(0, lineEnd).getBytes(UTF_8));
            assertThat(run(0).expect(Exit.BAD_INPUT).err()).contains("trailer");
            assertThat(target.requests()).isEmpty();

            ftp.offer(tuesday);
            run(0).expect(0);
            assertTuesdayArrived(target);
        }
    }

    @Test
    void streamsAGzipExportUnlessItIsCut() throws Exception {
        open(STOCK, "stock");
        var tuesday = new ByteArrayOutputStream();
        int lineEnd;
        try (var gzip = new GZIPOutputStream(tuesday, true)) {
            String[] halves = read("tuesday.txt").split("(?=P500)", 2);
            gzip.write(halves[0].getBytes(UTF_8));
            gzip.flush();
            lineEnd = tuesday.size();
            gzip.write(halves[1].getBytes(UTF_8));
        }
        try (var ftp = new FtpFolder(folder.resolve("ftp/stock.txt.gz"));
                var target = new Webhook(request -> status(200))) {
            aim("stock.yaml", "shop", target);
            variables.put("EXPORT_URL", ftp.url().replace(".gz", ""));
            cli("run", path("stock.yaml"), path("monday.txt"), "--baseline").expect(0);

            ftp.offer(tuesday.toByteArray(), lineEnd);
            run(1).expect(Exit.RETRY);
            assertThat(target.requests()).isEmpty();

            ftp.offer(tuesday.toByteArray());
            run(1).expect(0);
            assertTuesdayArrived(target);
        }
    }

    private static void assertTuesdayArrived(Webhook target) {
        assertThat(target.requests())
                .extracting(request -> request.method() + " " + request.path())
                .containsOnly("PUT /stock/P200", "DELETE /stock/P300", "PUT /stock/P600");
        assertThat(target.accepted()).hasSize(3).contains("{\"name\":\"Trowel\",\"qty\":25}");
    }

    /** Copies the recipe's files, and makes a {@code deltagate} that runs these classes. */
    private void open(String title, String name) throws IOException {
        recipe = Recipe.titled(title);
        try (var files = Files.list(ROOT.resolve("events/recipes").resolve(name))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, folder.resolve(file.getFileName()), COPY_ATTRIBUTES);
            }
        }
        String java = child("128m").command().stream()
                .map(word -> "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        assertThat(new File(file("deltagate", "#!/bin/sh\nexec " + java + " \"$@\"\n")).setExecutable(true))
                .isTrue();
        variables.put("PATH", folder + File.pathSeparator + System.getenv("PATH"));
        // curl must find neither the user's settings nor a proxy.
        variables.put("HOME", folder.toString());
        variables.put("no_proxy", "*");
    }

    /** Puts a local server in the place of one of the feed file's hosts. */
    private void aim(String feed, String host, Webhook target) throws IOException {
        String example = "https://" + host + ".example.com";
        assertThat(read(feed)).contains(example);
        file(feed, read(feed).replace(example, target.origin()));
        variables.put("DELTAGATE_SECRET_SHOP", "test");
    }

    /** Leaves the recipe's first command running, on a free port. */
    private void serve() throws IOException, InterruptedException {
        Process server = start(shell("exec " + recipe.commands().get(0)).redirectError(new File(path("log"))));
        while (port.equals("0")) {
            assertThat(server.isAlive()).as(read("log")).isTrue();
            Thread.sleep(50);
            LISTENING.matcher(read("log")).results().forEach(found -> port = found.group(1));
        }
    }

    private Result run(int block) throws IOException, InterruptedException {
        return finish(start(shell(recipe.commands().get(block))));
    }

    private ProcessBuilder shell(String commands) {
        var shell = new ProcessBuilder("bash", "-e", "-o", "pipefail", "-c", commands.replace(PRINTED_PORT, port));
        shell.environment().putAll(variables);
        return shell.directory(folder.toFile());
    }
}
