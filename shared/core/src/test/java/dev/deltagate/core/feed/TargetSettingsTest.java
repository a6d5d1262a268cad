package dev.deltagate.core.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.ledger.FingerprintSettings;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetSettingsTest {
    private static final String UPSERT = "upsert: {method: POST}";

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
url: shop.invalid => target.url: not a URL
url: 'https://ann:hunter2@shop.invalid' => holds a user name
url: 'https://shop.invalid/?key=hunter2' => takes no query
url: 'http://shop.invalid', auth: {bearer: SHOP} => unencrypted
url: 'http://127.0.0.1.invalid', auth: {bearer: SHOP} => unencrypted
auth: {bearer: hunter2} => target.auth.bearer: expected a secret's name
auth: {bearer: ../OTHER} => expected a secret's name
auth: {bearer: A, basic: B} => expected one of
auth: {header: Host, secret: A} => plain name
auth: {oauth2: {token-url: 'http://id.invalid', client-id: a, secret: A}} => token-url: the credential would travel
auth: {oauth2: {token-url: 'https://id.invalid', secret: A}} => needs client-id
headers: {authorization: Bearer hunter2} => holds no credential
headers: {X-A: "a\\r\\nb"} => one line
rate: 5/h => target.rate: "5/h" is not a rate
concurrency: 0 => target.concurrency: expected a whole number
retries: 3 => target.retries: unknown setting
throttled: status => target.throttled: not valid CEL
upsert: {path: /p} => target.upsert: needs method
upsert: {method: GET} => expected one of post, put
upsert: {method: PUT, path: '.evil.invalid/p'} => expected a path
upsert: {method: PUT, path: '/p/{sku'} => expected a path
upsert: {method: PUT, path: '/p/{name}'} => name is not a key field; the key is site, sku
upsert: {method: PUT, path: '/p?a=1&{sku}=1'} => can only be a value
upsert: {method: PUT, item: 'record.'} => target.upsert.item: not valid CEL
upsert: {method: PUT, item: 'key.name'} => name is not a key field
upsert: {method: PUT, body: record} => undeclared reference to 'record'
upsert: {method: PUT, batch: 5} => target.upsert.batch: needs results
upsert: {method: PUT, batch: 10001, results: all-or-nothing} => limit of 10000
upsert: {method: PUT, batch-bytes: 5} => needs batch
upsert: {method: PUT, batch: 5, path: '/{sku}', results: all-or-nothing} => a batch has many keys
upsert: {method: PUT, batch: 5, results: {failed: 'true'}} => needs list
upsert: {method: PUT, batch: 5, results: {list: response}} => needs failed
upsert: {method: PUT, batch: 5, results: {list: status, failed: 'true'}} => results.list: not valid CEL
upsert: {method: PUT, batch: 5, results: all-or-nothing}, create: {method: POST} => needs an upsert without batch
delete: {method: DELETE, path: '/p/{sku}'} => names every key field
delete: {method: POST, item: record} => undeclared reference to 'record'
delete: null => give delete a request, or write delete: ignore
""")
    void aWrongSettingIsNamedWithItsLine(String settings, String problem) {
        var all = new ArrayList<>(List.of(settings));
        for (String usual : List.of("url: 'https://shop.invalid'", UPSERT, "delete: ignore")) {
            if (!settings.startsWith(usual.substring(0, usual.indexOf(':') + 1))) {
                all.add(usual);
            }
        }

        assertThatThrownBy(() -> FeedFile.parse(
                        "items", "key: [site, sku]\nsnapshot: true\ntarget: {" + String.join(", ", all) + "}"))
                .hasMessageStartingWith("feed items, line 3: target")
                .hasMessageContaining(problem)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aViewInheritsTheTargetOrReplacesItAndKeepsItsFingerprints() {
        List<View> views = FeedFile.parse("items", """
key: [sku]
target: {url: 'https://a.invalid/v2/', %s}
views:
  same: {}
  own: {target: {url: 'https://b.invalid', %1$s}}
  none: {target: null}
""".formatted(UPSERT)).views();

        assertThat(views.get(0).target().url()).hasToString("https://a.invalid/v2");
        assertThat(views.get(1).target().url()).hasToString("https://b.invalid");
        assertThat(views.get(2).target()).isNull();
        assertThat(FingerprintSettings.of(views.get(0))).isEqualTo(FingerprintSettings.of(views.get(2)));
    }
}
