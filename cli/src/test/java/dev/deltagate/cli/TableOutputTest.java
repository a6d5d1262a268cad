package dev.deltagate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableOutputTest extends Workspace {
    private String settings = SNAPSHOT + "guard: {deleted: 100%}\n";
    private String export = "export.csv";

    private Result run(String rows, String... more) {
        var args = new ArrayList<>(List.of("run", file("items.yaml", settings), file(export, rows)));
        args.addAll(List.of(more).contains("--out") ? List.of() : List.of("--out", path("out.csv")));
        args.addAll(List.of(more));
        return cli(args.toArray(String[]::new));
    }

    @Test
    void appendsRowsUnderOneHeaderWithTheNormalisedKey() throws IOException {
        settings += "normalize: {sku: [lowercase]}\n";
        run("name,SKU\n\"a\"\"b\"\"\nc\",A\nx,B\n").expect(0);
        run("SKU,name\nB,y\n").expect(0);
        assertThat(read("out.csv"))
                .isEqualTo("_op,name,SKU\nnew,\"a\"\"b\"\"\nc\",a\nnew,x,b\nchanged,y,b\ndeleted,,a\n");
    }

    @Test
    void keepsDeletesApartAndTakesBackOneWhoseRecordReturns() throws IOException {
        String[] options = {"--out", path("out.tsv"), "--deletes", path("gone.csv")};
        run("sku,qty\nA,1\nB,2\nC,3\n", options).expect(0);
        run("sku,qty\nA,1\n", options).expect(0);
        assertThat(read("gone.csv").lines()).startsWith("sku").containsExactlyInAnyOrder("sku", "B", "C");
        run("sku,qty\nA,1\nB,4\n", options).expect(0);
        assertThat(read("gone.csv")).isEqualTo("sku\nC\n");
        assertThat(read("out.tsv")).isEqualTo("sku\tqty\nA\t1\nB\t2\nC\t3\nB\t4\n");
    }

    @ParameterizedTest
    @CsvSource({"keep,''", "escape,''''"})
    void aFormulaStaysOwedUntilTheUserChooses(String choice, String mark) throws IOException {
        String rows = "sku,qty\nA,=1+1\nB,-5\nC,+31 20 555\nD, @SUM(A1)\nE,-2+cmd\n";
        assertThat(run(rows).expect(4).err()).contains("--formulas").doesNotContain("1+1");
        run(rows, "--formulas", choice).expect(0);
        assertThat(read("out.csv").replaceAll("(?m)^\\w+,", ""))
                .isEqualTo("sku,qty\nB,-5\nC,+31 20 555\nA,#=1+1\nD,# @SUM(A1)\nE,#-2+cmd\n".replace("#", mark));
    }

    @Test
    void mendsATornFileUnlessItsLastRowMayBeWhole() throws IOException {
        String header = "_op,sku,qty\n";
        String row = "new,A,\"é\n\"\"\n\"\n";
        byte[] whole = (header + row).getBytes(UTF_8);
        settings = "key: [sku]\n";
        for (int length = 1; length < whole.length; length++) {
            Files.write(folder.resolve("out.csv"), Arrays.copyOf(whole, length));
            if (length >= (header + "new,A,").length()) {
                run("sku,qty\nK" + length + ",1\n").refused(2, "no line end after its last row");
                assertThat(Files.size(folder.resolve("out.csv"))).isEqualTo(length);
                file("out.csv", header);
            }
            run("sku,qty\nK" + length + ",1\n").expect(0);
            assertThat(read("out.csv")).isEqualTo(header + "new,K" + length + ",1\n");
        }
        file("out.csv", header + row + "new,B,5\" pipe\nnew,C\0\0\0");
        assertThat(run("sku,qty\nD,1\n").expect(0).err()).contains("unfinished row");
        assertThat(read("out.csv")).isEqualTo(header + row + "new,B,5\" pipe\nnew,D,1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sku,qty\nA,1", "_op,sku,price\n", "_op,sku,qty,price\n", "{\"version\":1}\n", "notes"})
    void refusesAnotherHeaderAndLosesNothing(String other) throws IOException {
        file("out.csv", other);
        run("sku,qty\nA,1\n").refused(2, "another header");
        assertThat(read("out.csv")).isEqualTo(other);
        run("sku,qty\nA,1\n", "--out", path("next.csv")).expect(0);
        assertThat(read("next.csv")).endsWith(",A,1\n");
    }

    @Test
    void aFileThatBeganWithDeletesGetsItsColumnsLater() throws IOException {
        run("sku,qty\nA,1\nB,1\n", "--baseline").expect(0);
        run("sku,qty\nA,1\n").expect(0);
        assertThat(read("out.csv")).isEqualTo("_op,sku\ndeleted,B\n");
        run("sku,qty\nA,2\n").expect(0);
        assertThat(read("out.csv")).isEqualTo("_op,sku,qty\ndeleted,B,\nchanged,A,2\n");
    }

    @Test
    void takesRecordsWithDifferingMembersAndNestedValues() throws IOException {
        export = "export.jsonl";
        settings = "key: [sku]\n";
        String plain = IntStream.range(0, 5_000)
                .mapToObj(i -> "{\"sku\":" + i + ",\"n\":1.50}\n")
                .collect(Collectors.joining());
        run(plain + "{\"sku\":\"X\",\"n\":null,\"tags\":[\"a\",true]}\n").expect(0);
        run("{\"sku\":\"Y\"}\n").expect(0);
        assertThat(read("out.csv"))
                .startsWith("_op,sku,n,tags\nnew,0,1.50,\n")
                .endsWith("new,X,,\"[\"\"a\"\",true]\"\nnew,Y,,\n")
                .hasLineCount(5_003);
    }

    @Test
    void eachViewHasATableOfItsOwn() throws IOException {
        settings = "key: [sku]\nviews: {stock: {select: [qty]}, names: {omit: [qty]}}\n";
        String rows = "sku,name,qty\nA,Hose,1\n";
        run(rows).refused(2, "{view}");
        run(rows, "--out", path("{view}.csv")).expect(0);
        assertThat(read("stock.csv") + read("names.csv")).isEqualTo("_op,sku,qty\nnew,A,1\n_op,sku,name\nnew,A,Hose\n");
    }

    @Test
    void refusesWhatItCannotWrite() {
        String rows = "sku,qty\nA,1\n";
        run(rows, "--out", path("out.xlsx")).refused(2, ".csv");
        run(rows, "--out", path("out.parquet")).refused(2, ".csv");
        run(rows, "--out", path("out.jsonl"), "--deletes", path("gone.csv")).refused(2, "for tables");
        run(rows, "--deletes", path("out.csv")).refused(2, "the same file");
        run(rows, "--deletes", path("export.csv")).refused(2, "the same file");
        run(rows, "--formulas", "run").refused(2, "keep or escape");
        cli("serve", "--out", path("out.csv")).refused(2, "JSON Lines");
        assertThat(folder.resolve("out.csv")).doesNotExist();
    }
}
