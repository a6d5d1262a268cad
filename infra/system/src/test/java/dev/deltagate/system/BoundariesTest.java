package dev.deltagate.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    private static final String SDK = "software.amazon.awssdk";
    private static final String LAMBDA = "com.amazonaws.services.lambda";
    private static final List<String> ANYWHERE = List.of("java", "org.jspecify", "com.fasterxml.jackson");

    private static final Map<String, Uses> MODULES = Map.of(
            "core",
            new Uses("", "org.snakeyaml dev.cel com.google.common"),
            "formats",
            new Uses(
                    "core",
                    "de.siegmar.fastcsv javax.xml com.ctc.wstx org.codehaus.stax2 org.apache.commons"
                            + " org.apache.parquet shaded.parquet io.airlift.compress"),
            "aws",
            new Uses("core", SDK + " javax.net.ssl"),
            "uploads",
            new Uses("core aws", SDK),
            "sqlite",
            new Uses("core", "org.sqlite"),
            "api",
            new Uses("core formats", ""),
            "delivery",
            new Uses("core aws", SDK),
            "cli",
            new Uses(
                    "core formats aws uploads sqlite api delivery",
                    SDK + " picocli me.tongfei org.snakeyaml org.apache.commons" + " com.sun.net.httpserver"),
            "functions.common",
            new Uses("core aws", LAMBDA + " software.amazon.lambda software.amazon.cloudwatchlogs org.slf4j"),
            "functions.files",
            new Uses("core formats aws uploads functions.common", LAMBDA),
            "functions.api",
            new Uses("core aws uploads api functions.common", LAMBDA + " " + SDK + " org.crac"),
            "functions.delivery",
            new Uses("core aws delivery functions.common", LAMBDA));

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

    private static String own(String module) {
        return "dev.deltagate." + module + "..";
    }

    private static Stream<String> words(String text) {
        return Stream.of(text.split(" ")).filter(word -> !word.isEmpty());
    }

    /** Each is a list of packages, with spaces between. */
    private record Uses(String modules, String libraries) {}
}
