package dev.deltagate.core.fingerprint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.core.Records;
import dev.deltagate.core.ledger.Key;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FingerprintVectorsTest {
    static Stream<Arguments> vectors() throws IOException {
        return Files.readAllLines(Path.of(System.getProperty("deltagate.root"), "docs/fingerprints.md")).stream()
                .filter(line -> line.startsWith("| `{"))
                .map(line -> line.split("`"))
                .map(cells -> Arguments.of(cells[1], cells[3].replace("-", ""), cells[5], cells[7]));
    }

    @ParameterizedTest
    @MethodSource("vectors")
    void matchesTheSpecification(String record, String hashed, String sha256, String md5) throws Exception {
        assertThat(Digests.of(Digests.under(""), Records.parse(record))).isEqualTo(sha256);
        assertThat(Digests.of(Digests.under("hash: md5"), Records.parse(record)))
                .isEqualTo(md5);
        assertThat(MessageDigest.getInstance("SHA-256").digest(HexFormat.of().parseHex(hashed)))
                .isEqualTo(HexFormat.of().parseHex(sha256));
    }

    @Test
    void shardsFollowTheStandardCrc32cCheckValue() {
        assertThat(Key.of("123456789").shard()).isEqualTo((0xE3069283 * 0x9E3779B1) >>> 26);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            key: id                                   | {'id':42,'a':1}               | {'ID':'42','a':1}           | true
            fields: [box.w]                           | {'box':{'w':1,'h':2}}         | {'box':{'w':1,'h':3}}       | true
            fields: [box.w]                           | {'box':{'w':1}}               | {'box':{'w':2}}             | false
            fields: [box.w]                           | {'box':{'h':1}}               | {}                          | true
            fields: [box.w]                           | {'box.w':1}                   | {'box.w':2}                 | false
            fields: [box, box.w]                      | {'box':{'w':1,'h':2}}         | {'box':{'w':1,'h':3}}       | false
            ignore: [lines.at]                        | {'lines':[{'n':1,'at':1}]}    | {'lines':[{'n':1,'at':2}]}  | true
            ignore: [lines.at]                        | {'lines':[{'n':1,'at':1}]}    | {'lines':[{'n':2,'at':1}]}  | false
            normalize: {tags: [trim, lowercase]}      | {'tags':[' A','b']}           | {'tags':['a','B\\u00a0']}   | true
            normalize: {a: trim}                      | {'a':'  '}                    | {}                          | true
            normalize: {a: number}                    | {'a':' 1.50'}                 | {'a':1.5}                   | true
            normalize: {a: number}                    | {'a':'1,50'}                  | {'a':'1,60'}                | false
            normalize: {a: number}                    | {'a':'1e999999999'}           | {'a':'2e999999999'}         | false
            normalize: {a.b: round(2)}                | {'a':{'b':1.005}}             | {'a':{'b':'1.01'}}          | true
            normalize: {a: round(2)}                  | {'a':1.004}                   | {'a':1.005}                 | false
            normalize: {a: date(dd/MM/yyyy)}          | {'a':'1/2/2024'}              | {'a':'01/02/2024'}          | true
            normalize: {a: date(dd/MM/yyyy)}          | {'a':'01/02/2024'}            | {'a':'2024-02-01'}          | true
            normalize: {a: date(dd/MM/yyyy)}          | {'a':'30/02/2024'}            | {'a':'29/02/2024'}          | false
            normalize: {a: date(dd/MM/yyyy)}          | {'a':'01/02/2024 1'}          | {'a':'01/02/2024 2'}        | false
            normalize: {a: date(dd/MM/yyyy HH:mm)}    | {'a':'01/02/2024 9:00'}       | {'a':'01/02/2024 21:00'}    | false
            """)
    void settingsDecideWhatIsEqual(String settings, String one, String other, boolean equal) {
        Fingerprinter fingerprinter = Digests.under(settings);

        assertThat(Digests.of(fingerprinter, Records.parse(one))
                        .equals(Digests.of(fingerprinter, Records.parse(other))))
                .isEqualTo(equal);
    }
}
