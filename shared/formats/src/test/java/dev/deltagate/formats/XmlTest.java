package dev.deltagate.formats;

import static dev.deltagate.formats.Read.assertRefused;
import static dev.deltagate.formats.Read.export;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XmlTest {
    private static final String FEED = "input: {records: stock.p}";

    private static List<String> rows(String records) {
        return Read.rows(FEED, "in.xml", "<stock>" + records + "</stock>");
    }

    @Test
    void attributesAndChildrenAreFields() {
        assertThat(
                        rows(
                                "<p sku='P1'>\n <tag>red</tag><qty unit='kg'>5</qty><tag>b<![CDATA[<]]>&amp;<!--x-->g</tag><note/></p>"))
                .containsExactly("sku=P1 tag=[red, b<&g] qty={unit=kg #text=5} note=");
    }

    @Test
    void prefixesMatterOnlyWhereNamesCollide() {
        assertThat(Read.rows(FEED, "in.xml", "<s:stock xmlns:s='a'><s:p><s:sku>P1</s:sku></s:p></s:stock>"))
                .containsExactly("sku=P1");
        assertThat(rows("<p xmlns:g='b' id='1'><id>2</id><g:id>3</g:id></p>")).containsExactly("@id=1 id=2 g:id=3");
    }

    @Test
    void movingTextAmongChildrenIsAChange() {
        assertThat(rows("<p>a<b>x</b>c</p><p>ac<b>x</b></p>")).containsExactly("b=x #text=[a, c]", "b=x #text=[ac, ]");
    }

    @Test
    void aWrongPathIsNeverAnEmptyExport() {
        assertThat(rows("<exported>today</exported>")).isEmpty();
        assertRefused(FEED, export("in.xml", "<stock><item sku='P1'/></stock>"), "input.records", "stock.item");
        assertRefused(FEED, export("in.xml", "<error/>"), "input.records", "error");
        assertRefused(
                FEED, export("in.xml", "<stock><p><i k='1'/><i k='2'/></p></stock>"), "input.records", "stock.p.i");
    }

    @Test
    void withoutAPathOnlyPlainListsAreRead() {
        assertThat(Read.rows("{}", "in.xml", "<a><on>today</on><p><k>1</k></p><p><k>2</k></p></a>"))
                .containsExactly("k=1", "k=2");
        assertRefused("{}", export("in.xml", "<a><list><p k='1'/><p k='2'/></list></a>"), "input.records", "a.list.p");
        assertRefused("{}", export("in.xml", "<a><list><p k='1'/></list></a>"), "input.records", "a.list.p");
        assertRefused("{}", export("in.xml", "<a><p k='1'/><p k='2'/><q k='3'/></a>"), "input.records", "a.q");
    }

    @Test
    void theDeclarationGivesTheEncoding() {
        String text = "<stock><p name='café'/></stock>";
        byte[] declared = ("<?xml version='1.0' encoding='ISO-8859-1'?>" + text).getBytes(StandardCharsets.ISO_8859_1);
        assertThat(Read.of(FEED, export("in.xml", declared)).rows).containsExactly("name=café");
        assertRefused(FEED, export("in.xml", text.getBytes(StandardCharsets.ISO_8859_1)), "input.encoding");
    }

    @Test
    void entitiesAreNeverExpanded(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("private.txt"), "secret");
        String doctype = "<!DOCTYPE stock SYSTEM '" + file.toUri() + "' [<!ENTITY e SYSTEM '" + file.toUri() + "'>]>";
        assertThat(Read.rows(FEED, "in.xml", doctype + "<stock><p k='1'/></stock>"))
                .containsExactly("k=1");
        assertRefused(FEED, export("in.xml", doctype + "<stock><p>&e;</p></stock>"), "entity");
    }

    @Test
    void aBrokenDocumentFailsWhole() {
        assertRefused(FEED, export("in.xml", "<stock>\n<p k='1'/>"), "cut off");
        assertRefused(FEED, export("in.xml", "<stock><p k='1'/></stock><secret/>"), "well-formed");
    }

    @Test
    void theOrderOfMarkupInATextIsKept() {
        assertThat(rows("<p><d>a<b>1</b>c<i>2</i></d></p><p><d>a<i>2</i>c<b>1</b></d></p>"))
                .containsExactly(
                        "d={b=1 i=2 #text=[a, c, ] #order=[b, i]}", "d={i=2 b=1 #text=[a, c, ] #order=[i, b]}");
    }
}
