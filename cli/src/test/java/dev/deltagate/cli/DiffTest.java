package dev.deltagate.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiffTest extends Workspace {
    private static final String OLD = "sku,name,price\nA,Hose,9.50\nB,Rake,5\nC,Spade,7\n";

    private Result diff(String old, String current, String... more) {
        var args = new ArrayList<>(List.of("diff", file("old.csv", old), file("new.csv", current), "--key", "sku"));
        args.addAll(List.of(more));
        return cli(args.toArray(String[]::new));
    }

    @Test
    void showsASummaryAndValuesSideBySideAndLeavesNothingBehind() throws IOException {
        Result result =
                diff(OLD, "sku,name,price\nD,Hoe,3\nB,Rake ,6\nA,Hose,9.95\n").expect(0);
        assertThat(result.out()).endsWith("""
new.csv
2 changed, 1 new, 1 deleted, 0 unchanged

   column  changes
   price         2  ■■■■■■■■■■■■■■■■■■■■■■■■
   name          1  ■■■■■■■■■■■■

   sku  column  old   new
~  B    name    Rake  "Rake "
~  B    price   5     6
~  A    price   9.50  9.95

   sku  name  price
+  D    Hoe   3

   sku  name   price
-  C    Spade  7
""");
        assertThat(result.err()).isEmpty();
        try (var files = Files.list(folder)) {
            assertThat(files).hasSize(2);
        }
        assertThat(diff(OLD, OLD).expect(0).out()).endsWith("no differences in 3 records\n");
    }

    @Test
    void printsJson() {
        Result result = diff(OLD, "sku,name,price\nA,Hose,9.95\nB,Rake,5\nD,Hoe,3\n", "--json")
                .expect(0);
        assertThat(result.out().replace('"', '\'')).isEqualTo("""
{'op':'changed','key':{'sku':'A'},'before':{'sku':'A','name':'Hose','price':'9.50'},'after':{'sku':'A','name':'Hose','price':'9.95'}}
{'op':'new','key':{'sku':'D'},'before':null,'after':{'sku':'D','name':'Hoe','price':'3'}}
{'op':'deleted','key':{'sku':'C'},'before':{'sku':'C','name':'Spade','price':'7'},'after':null}
""");
        assertThat(result.err()).contains("1 changed, 1 new, 1 deleted, 1 unchanged");
    }

    @Test
    void isNeverHeldAndSaysWhatItLeftOut() {
        Result result = diff(rows(500, i -> "P" + i + ",1"), "sku,qty\nP1,1\nP1,2\n,3\n", "--limit", "1")
                .expect(0);
        assertThat(result.out()).contains("1 changed, 0 new, 499 deleted", "and 498 more deleted");
        assertThat(result.err()).contains("1 row was rejected and not compared, such as line 4", "has the same key");
    }

    @Test
    void comparesTwoFormatsAsAFeedSays() {
        String feed =
                file("items.yaml", "key: [sku]\nnormalize: {name: [lowercase]}\nignore: [at]\ninput: {format: csv}\n");
        String old = file("old.csv", "sku,name,price,code,at\n1,Hose,9.50,x,mon\n2,Rake,5,007,mon\n");
        String current = file("new.jsonl", """
{"sku":1,"name":"HOSE","price":9.5,"code":"x","at":"tue"}
{"sku":2,"name":"Rake","price":5,"code":7,"at":"tue"}
""");
        assertThat(cli("diff", old, current, "--feed", feed).expect(0).out())
                .contains("1 changed, 0 new, 0 deleted, 1 unchanged")
                .endsWith("~  2    code    007  7\n");
    }

    @Test
    void showsTypesAndTheInsideOfNestedValues() {
        String old = file("old.jsonl", "{'id':1,'n':5,'size':{'w':1,'h':2},'tags':['a','b']}\n".replace('\'', '"'));
        String current =
                file("new.jsonl", "{'id':1,'n':'5','size':{'w':1,'h':3},'tags':['c','a']}\n".replace('\'', '"'));
        assertThat(cli("diff", old, current, "--key", "id").expect(0).out()).endsWith("""
~  1   n       5    "5"
~  1   size.h  2    3
~  1   tags[]  b    c
""");
    }

    @Test
    void showsRecordsAsTheFeedShapesThem() {
        String feed = file(
                "orders.yaml",
                "key: [site, id]\nsnapshot: true\nscope: [site]\nomit: [ssn]\nwhere: record.qty != '0'\ngroup: {into: lines, fields: [sku, qty]}\n");
        String old = file("old.csv", "site,id,ssn,sku,qty\nA,1,secret1,x,1\nA,1,secret1,y,1\nB,1,secret2,x,1\n");
        String current = file("new.csv", "site,id,ssn,sku,qty\nA,1,secret3,y,2\nA,1,secret3,x,1\nA,2,secret4,x,0\n");
        assertThat(cli("diff", old, current, "--feed", feed).expect(0).out())
                .contains(
                        "1 changed, 0 new, 1 deleted",
                        "lines[]  {\"sku\":\"y\",\"qty\":\"1\"}  {\"sku\":\"y\",\"qty\":\"2\"}\n")
                .doesNotContain("secret", "ssn");
    }

    @Test
    void makesControlCharactersHarmless() {
        String current = "sku,name,price,\u001b[2J\nA,\"\u001b]0;x\u0007\n\u009b\u202e\u200b\",9.50,1\n";
        assertThat(diff(OLD, current).expect(0).out())
                .contains("\\u001b]0;x\\u0007\\n\\u009b\\u202e\\u200b")
                .doesNotContain("\u001b");
        assertThat(diff(OLD, current, "--json").expect(0).out()).doesNotContain("\u001b", "\u009b", "\u202e");
    }

    @Test
    void saysWhatIsMissing() {
        String old = file("old.csv", OLD);
        cli("diff", old, old).refused(2, "--key");
        cli("diff", old, old, "--key", "id").refused(2, "id", "sku");
        cli("diff", old, path("none.csv"), "--key", "sku").refused(2, "no such file");
        String views = file("two.yaml", "key: [sku]\nviews: {a: {}, b: {fields: [name]}}\n");
        cli("diff", old, old, "--feed", views).refused(2, "--view: a, b");
        cli("diff", old, old, "--feed", views, "--view", "b").expect(0);
    }

    @Test
    void keepsTheFilesOrderAndNeedsNoMemoryForTheRecords() throws Exception {
        String wide = "x".repeat(20_000);
        file("old.csv", rows(4_000, i -> "P" + i + "," + wide));
        file("new.csv", rows(4_000, i -> "P" + i + "," + (i % 2 == 0 ? i : wide)));
        var command = child("128m", "diff", "old.csv", "new.csv", "--key", "sku", "--json");
        finish(start(command.redirectOutput(folder.resolve("out").toFile()))).expect(0);
        try (var lines = Files.lines(folder.resolve("out"))) {
            assertThat(lines.map(line -> line.substring(line.indexOf("\"after\""))))
                    .isEqualTo(IntStream.range(0, 2_000)
                            .mapToObj(i -> "\"after\":{\"sku\":\"P%d\",\"qty\":\"%d\"}}".formatted(2 * i, 2 * i))
                            .toList());
        }
        assertThat(folder.resolve("tmp")).isEmptyDirectory();
    }
}
