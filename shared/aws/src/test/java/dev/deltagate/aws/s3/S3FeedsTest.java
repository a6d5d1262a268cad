package dev.deltagate.aws.s3;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltagate.aws.Stack;
import dev.deltagate.aws.Wire;
import dev.deltagate.core.base.DeltagateException.Kind;
import dev.deltagate.core.feed.Feed;
import java.util.Map;
import org.junit.jupiter.api.Test;

class S3FeedsTest extends Wire {
    private final String bucket = emulators.newBucket();
    private final Stack stack = Stack.fromEnvironment(Map.of("DELTAGATE_DATA", bucket, "DELTAGATE_STATE_MACHINE", ""));
    private final S3Feeds feeds = new S3Feeds(aws, stack.feeds());

    @Test
    void seesAnEditSoonAndParsesOnlyThen() {
        feeds.upload("products", "key: [sku]");
        Feed first = feeds.get("products");
        scheduler.sleep(5_000);
        assertThat(feeds.get("products")).isSameAs(first);

        new S3Objects(aws).put(new S3Uri(bucket, "feeds/products.yaml"), "\uFEFFkey: [id]\r\n", "text/plain");
        assertThat(feeds.get("products")).isSameAs(first);
        scheduler.sleep(5_000);
        assertThat(feeds.get("products").view("default").key()).containsExactly("id");
    }

    @Test
    void knowsNoOtherFeedAndStoresNoWrongOne() {
        assertFails(Kind.NOT_FOUND, () -> feeds.get("../reports/x"));
        assertFails(Kind.SETUP, () -> feeds.upload("products", "kee: [sku]"));
        assertThat(s3.requests()).isZero();
        assertFails(Kind.NOT_FOUND, () -> feeds.get("products")).hasMessageContaining("/feeds/products.yaml");
    }

    @Test
    void aStackNamesWhatItLacks() {
        assertThat(stack.stateMachine()).isEmpty();
        assertFails(Kind.SETUP, stack::table).hasMessageContaining("DELTAGATE_TABLE");

        var deployed = Stack.fromOutputs(Map.of("DataBucket", "data"));
        assertThat(deployed.reports("feed", "run")).hasToString("s3://data/reports/feed/run/");
        assertFails(Kind.SETUP, deployed::changeQueue).hasMessageContaining("ChangeQueue");
    }
}
