package dev.deltagate.bench.rig;

import dev.deltagate.bench.data.Day;
import dev.deltagate.core.base.Json;
import dev.deltagate.emulators.LambdaRuntime;
import dev.deltagate.emulators.LambdaRuntime.Answer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** A packaged function in a JVM of its own, under the runtime interface client. */
public final class Lambda implements AutoCloseable {
    /** What the managed runtime leaves to the heap of a function with 2,048 MB. */
    private static final String HEAP = "-Xmx1740m";
    /** As the template sets for the functions that read files. */
    private static final String FULL_COMPILER = "-XX:TieredStopAtLevel=4";

    private final LambdaRuntime runtime;

    private Lambda(Path jar, String handler, Cloud cloud, String... jvmOptions) {
        runtime = new LambdaRuntime(jar, handler, cloud.variables(), jvmOptions);
    }

    public static Lambda api(Cloud cloud) {
        return new Lambda(jar("api"), "dev.deltagate.functions.api.ApiHandler", cloud, HEAP);
    }

    public static Lambda files(String handler, Cloud cloud) {
        return new Lambda(jar("files"), "dev.deltagate.functions.files." + handler, cloud, HEAP, FULL_COMPILER);
    }

    /** A rival takes its libraries from the API function's jar, so that both load the same code in the same way. */
    public static Lambda rival(Class<?> handler, Bench bench, Cloud cloud) throws IOException {
        var manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Class-Path", jar("api").toUri() + " " + Bench.JAR.toUri());
        Path jar = bench.scratch("rival").resolve("rival.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return new Lambda(jar, handler.getName(), cloud, HEAP);
    }

    /** Fails unless the function succeeds. */
    public Answer invoke(String event) {
        Answer answer = runtime.invoke(event, Duration.ofMinutes(15));
        if (answer.failed()) {
            throw new IllegalStateException("the function failed: " + answer.body() + "\n" + runtime.log());
        }
        return answer;
    }

    /** Posts each page as API Gateway would, and returns the seconds that each answer took. */
    public List<Double> post(List<Day> pages) throws Exception {
        var seconds = new ArrayList<Double>();
        for (Day page : pages) {
            String event = event(page);
            seconds.add(Times.of(() -> {
                String answer = invoke(event).body();
                if (!answer.contains("\"statusCode\":200")) {
                    throw new IllegalStateException("the page was refused: " + answer);
                }
            }));
        }
        return seconds;
    }

    public double secondsToFirstAnswer() {
        return runtime.timeToFirstAnswer().toNanos() / 1e9;
    }

    @Override
    public void close() {
        runtime.close();
    }

    private static String event(Day page) {
        String path = "/feeds/products/records";
        return Json.write(Map.of(
                "version",
                "2.0",
                "rawPath",
                path,
                "rawQueryString",
                "",
                "headers",
                Map.of("content-type", "application/json"),
                "requestContext",
                Map.of("stage", "$default", "http", Map.of("method", "POST", "path", path)),
                "isBase64Encoded",
                false,
                "body",
                page.json()));
    }

    private static Path jar(String module) {
        return Bench.ROOT.resolve("functions/" + module + "/target/deltagate-" + module + ".jar");
    }
}
