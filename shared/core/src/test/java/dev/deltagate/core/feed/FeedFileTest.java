package dev.deltagate.core.feed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltagate.core.base.DeltagateException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FeedFileTest {
    private static final String FULL = """
            key: [sku]
            fields: [name, price]
            ttl: 30d
            normalize: {email: [trim, lowercase], day: date(dd/MM/yyyy)}
            guard: {deleted: 25%, changed: 5000}
            input: {columns: [{name: sku, width: 10}, {name: qty, start: 14, width: 5}, {name: note}]}
            views:
              accounts: {key: customer, snapshot: true, guard: {changed: 1%}, deletes: {after: 2}}
              quotes: {ignore: [address], queue: 'https://sqs.example.org/1/q'}
              orders: {key: [], dedupe: {window: 30m, by: [customer]}}
            """;

    @Test
    void viewsInheritAndOverride() {
        Feed feed = FeedFile.parse("items", FULL);

        assertThat(feed.view("accounts").comparison().fields()).containsExactly("name", "price");
        assertThat(feed.view("accounts").guard())
                .hasToString("Guard[deleted=25%, changed=1%, cutOff=true, conflicts=true]");
        assertThat(feed.view("accounts").ttl()).isNull();
        assertThat(feed.view("quotes").ttl()).isEqualTo(Duration.ofDays(30));
        assertThat(feed.view("quotes").comparison().fields()).isEmpty();
        assertThat(feed.view("orders").window()).isEqualTo(Duration.ofMinutes(30));
        assertThat(feed.input().columns()).extracting(Input.Column::start).containsExactly(1, 14, 19);
        assertThat(feed.input().format()).isEqualTo(Input.Format.FIXED_WIDTH);
    }

    @Test
    void flagsWinOverTheFile() {
        View view = FeedFile.parse("items", "key: a\nfields: [b]", Map.of("ignore", List.of("c"), "snapshot", true))
                .view("default");

        assertThat(view.snapshot()).isTrue();
        assertThat(view.comparison().fields()).isEmpty();
        assertThat(view.comparison().ignore()).containsExactly("c");
    }

    @Test
    void namesStayAsWritten() {
        assertThat(FeedFile.parse("items", "\uFEFFkey: [007, no, 1e3, null]\r\n")
                        .view("default")
                        .key())
                .containsExactly("007", "no", "1e3", "null");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            key: a\\nsnapshoot: true                     | line 2: snapshoot: unknown setting
            key: a\\nkey: b                              | key: is set twice
            views: {v: {input: {}}}                      | views.v.input: unknown setting
            views: {'a/b': {}}                           | cannot be a view name
            {key: a, fields: [b], ignore: [c]}           | ignore: contradicts fields
            snapshot: true                               | snapshot: needs a key
            {key: a, snapshot: yes}                      | expected true or false
            {key: [a, A]}                                | names a field twice
            {key: a, dedupe: {window: 30m}}              | dedupe.window: a duration window cannot
            {key: a, ttl: 30}                            | ttl: expected a duration
            {ttl: 30d}                                   | ttl: needs a key
            {key: a, deletes: {after: 2}}                | only a snapshot has deletes
            {key: a, guard: {deleted: 0.25}}             | expected a share such as 25%
            {key: a, guard: {removed: 1}}                | guard.removed: unknown setting
            {key: a, hash: sha1}                         | expected one of sha256, md5
            {queue: changes}                             | expected an SQS queue URL
            normalize: {a: upper}                        | is not a normaliser
            normalize: {a: date(dd/mm/yyyy)}             | does not give a whole date
            normalize: {a: date(dd/MM/yyyy hh:mm)}       | does not give a whole date
            preconditions: ['status != 1']               | is not a CEL test
            input: {format: fixed-width}                 | needs input.columns
            input: {format: json, delimiter: ';'}        | input.delimiter: does not apply
            input: {encoding: ansi}                      | not a known encoding
            input: {header: true}                        | lists the column names
            input: {columns: [{name: a}, {name: b}]}     | only the last column
            input: {columns: [{name: a, width: 3}, {name: b, start: 3}]} | ends at 3
            key: [a                                      | not valid YAML
            """)
    void namesTheMistake(String yaml, String message) {
        assertThatThrownBy(() -> FeedFile.parse("items", yaml.replace("\\n", "\n")))
                .isInstanceOf(DeltagateException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "..", "a/b", "a\\b", "a#b", ".hidden", "a b", "a\n"})
    void aFeedNameHoldsNoSeparator(String name) {
        assertThat(Feed.isName(name)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \r\n", "\uFEFF"})
    void anEmptyFileIsNotTakenForAKeylessFeed(String yaml) {
        assertThatThrownBy(() -> FeedFile.requireText("items", yaml)).hasMessageContaining("the feed file is empty");
        assertThat(FeedFile.requireText("items", yaml + "{}")).endsWith("{}");
    }

    @Test
    void aNoBreakSpaceIsNamed() {
        assertThatThrownBy(() -> FeedFile.parse("items", "key: [sku]\nsnapshot:\u00A0true\nignore: [at]\n"))
                .hasMessageContaining("line 2 has a no-break space");
    }

    @Test
    void aDamagedFileParsesOrGetsAnError() {
        var random = new Random(7);
        int refused = 0;
        for (int i = 0; i < 2000; i++) {
            var text = new StringBuilder(FULL);
            int at = random.nextInt(text.length());
            text.replace(
                    at,
                    at + random.nextInt(6),
                    List.of("", "{", "]", ":", "*a", "&a ", "!!x ", "\t", "9", "\n")
                            .get(random.nextInt(10)));
            try {
                FeedFile.parse("items", text.toString());
            } catch (DeltagateException e) {
                assertThat(e.kind()).isEqualTo(DeltagateException.Kind.SETUP);
                refused++;
            }
        }
        assertThat(refused).isBetween(500, 1999);
    }
}
