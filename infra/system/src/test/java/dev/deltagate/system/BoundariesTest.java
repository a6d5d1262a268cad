package dev.deltagate.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What each module may use. */
class BoundariesTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/dev/deltagate/emulators/"))
            .importPackages("dev.deltagate");

    private static final List<Path> SOURCES = sourceFolders();
    private static final String SDK = "software.amazon.awssdk";
    private static final String LAMBDA = "com.amazonaws.services.lambda";
    private static final List<String> ANYWHERE = List.of("java", "org.jspecify", "com.fasterxml.jackson");

    private static final Map<String, Uses> MODULES = Map.ofEntries(
            uses("core", "", "org.snakeyaml dev.cel com.google.common"),
            uses(
                    "formats",
                    "core",
                    "de.siegmar.fastcsv javax.xml com.ctc.wstx org.codehaus.stax2 org.apache.commons"
                            + " org.apache.parquet shaded.parquet io.airlift.compress org.apache.poi org.jsoup"),
            uses("sqlite", "core", "org.sqlite"),
            uses("aws", "core", SDK + " javax.net.ssl"),
            uses("uploads", "core formats aws", SDK),
            uses("api", "core formats", ""),
            uses("delivery.target", "core", ""),
            uses("delivery.sqs", "core aws delivery.target", SDK),
            uses(
                    "cli",
                    "core formats sqlite aws uploads api delivery",
                    SDK
                            + " picocli me.tongfei org.jline.utils de.siegmar.fastcsv org.snakeyaml org.apache.commons com.sun.net.httpserver"),
            uses(
                    "functions.common",
                    "core aws",
                    LAMBDA + " software.amazon.lambda software.amazon.cloudwatchlogs org.slf4j"),
            uses("functions.files", "core uploads functions.common aws", LAMBDA),
            uses("functions.api", "core aws uploads api functions.common", LAMBDA + " " + SDK + " org.crac"),
            uses("functions.delivery", "core aws delivery functions.common", LAMBDA));

    static Set<String> modules() {
        return MODULES.keySet();
    }

    @ParameterizedTest
    @MethodSource("modules")
    void aModuleUsesOnlyWhatIsListedForIt(String module) {
        Uses uses = MODULES.get(module);
        String[] allowed = Stream.of(
                        words(module + " " + uses.modules()).map(BoundariesTest::own),
                        Stream.concat(words(uses.libraries()), ANYWHERE.stream())
                                .map(name -> name + ".."))
                .flatMap(packages -> packages)
                .toArray(String[]::new);

        classes()
                .that()
                .resideInAPackage(own(module))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(allowed)
                .check(PRODUCT);
    }

    @Test
    void everyClassIsInAListedModule() {
        String[] listed = modules().stream().map(BoundariesTest::own).toArray(String[]::new);

        classes().should().resideInAnyPackage(listed).check(PRODUCT);
    }

    @Test
    void theEngineTheReadersAndTheRoutesOpenNoConnection() {
        noClasses()
                .that()
                .resideInAnyPackage(own("core"), own("formats"), own("api"))
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.sql\\..*|java\\.net\\.(http\\..*|.*Socket.*|URL|.*Connection)|.*SocketChannel")
                .check(PRODUCT);
    }

    @Test
    void nothingOutsideCoreUsesItsInternals() {
        noClasses()
                .that()
                .resideOutsideOfPackage(own("core"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(own("core.internal"))
                .check(PRODUCT);
    }

    @Test
    void modulesFormNoCycle() {
        slices().matching("dev.deltagate.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.deltagate.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(topLevel().map(JavaClass::getSimpleName)).doesNotHaveDuplicates();
    }

    @Test
    void eachPackageIsSmallAndSaysWhatItHolds() {
        topLevel().collect(Collectors.groupingBy(JavaClass::getPackageName)).forEach((name, members) -> {
            // One of the sixteen files is its package-info.
            assertThat(members).as(name).hasSizeLessThan(16);
            assertThat(SOURCES)
                    .as(name)
                    .anyMatch(root -> Files.exists(root.resolve(name.replace('.', '/') + "/package-info.java")));
        });
    }

    private static Stream<JavaClass> topLevel() {
        return PRODUCT.stream()
                .filter(it -> it.isTopLevelClass() && !it.getSimpleName().equals("package-info"));
    }

    private static List<Path> sourceFolders() {
        try (var found = Files.find(Template.ROOT, 5, (path, attributes) -> path.endsWith("src/main/java"))) {
            return found.toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map.Entry<String, Uses> uses(String module, String modules, String libraries) {
        return Map.entry(module, new Uses(modules, libraries));
    }

    private static String own(String module) {
        return "dev.deltagate." + module + "..";
    }

    private static Stream<String> words(String text) {
        return Stream.of(text.split(" ")).filter(word -> !word.isEmpty());
    }

    /** Each is a list of packages, with spaces between. */
    private record Uses(String modules, String libraries) {}
}
