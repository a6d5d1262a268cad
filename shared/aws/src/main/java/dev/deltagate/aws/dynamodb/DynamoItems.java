package dev.deltagate.aws.dynamodb;

import dev.deltagate.core.admin.ManagedLedger;
import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.StoredFormat;
import dev.deltagate.core.bytes.Decoder;
import dev.deltagate.core.bytes.Digests;
import dev.deltagate.core.ledger.Documents.Document;
import dev.deltagate.core.ledger.Documents.Folder;
import dev.deltagate.core.ledger.Entry;
import dev.deltagate.core.ledger.Head;
import dev.deltagate.core.ledger.Key;
import dev.deltagate.core.ledger.Keyspace;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;

/**
 * How entries, heads and documents lie in the table. Names are short because a Query is billed by size. A feed's name
 * cannot start with {@code #}, which keeps the partitions of heads and documents apart from those of entries.
 */
final class DynamoItems {
    static final String PARTITION = "pk";
    static final String SEQ = "seq";
    static final String REVISION = "rev";
    static final String TTL = "ttl";

    static final String SORT = "sk";
    private static final String HEADS = "#head/";
    private static final String VALUE = "v";
    private static final String FULL_KEY = "k";
    private static final String FORMAT = "format";
    private static final String TEXT = "text";

    private static final int SORT_KEY_BYTES = 1024;
    /** Starts a sort key that is a digest. A control character, so that real keys seldom need to avoid it. */
    private static final char HASHED = 1;

    private DynamoItems() {}

    static String partition(Keyspace space, int shard) {
        return space.id() + "/" + shard;
    }

    static String partition(Folder folder) {
        return documentsOf(folder.feed()) + folder.kind();
    }

    /** How the partitions of a feed's entries begin. */
    static String entriesOf(String feed) {
        return feed + "/";
    }

    /** How the feed's other partitions begin. */
    static List<String> headsAndDocumentsOf(String feed) {
        return List.of(HEADS + entriesOf(feed), documentsOf(feed));
    }

    /** Empty if the item is no head. */
    static Optional<Keyspace> keyspaceOfHead(Map<String, AttributeValue> item) {
        String partition = attribute(item, PARTITION).s();
        return partition.startsWith(HEADS)
                ? Optional.of(Keyspace.parse(partition.substring(HEADS.length())))
                : Optional.empty();
    }

    static ManagedLedger.Address addressOfDocument(String feed, Map<String, AttributeValue> item) {
        String kind = attribute(item, PARTITION).s().substring(documentsOf(feed).length());
        return new ManagedLedger.Address(
                new Folder(feed, kind), attribute(item, SORT).s());
    }

    private static String documentsOf(String feed) {
        return "#documents/" + feed + "/";
    }

    static Map<String, AttributeValue> address(Keyspace space, Key key) {
        return address(partition(space, key.shard()), hashed(key) ? HASHED + Digests.sha256(key.utf8()) : key.text());
    }

    /** Each head has a partition to itself, as all of a view's heads are written at once. */
    static Map<String, AttributeValue> headAddress(Keyspace space, int shard) {
        return address(HEADS + partition(space, shard), Integer.toString(shard));
    }

    /** What the sort keys of keys with these prefixes start with. A key that is stored as its digest could have any. */
    static List<String> sortKeyPrefixes(Collection<String> prefixes) {
        if (prefixes.contains("")) {
            return List.of("");
        }
        Stream<String> plain = prefixes.stream().filter(prefix -> !hashed(Key.of(prefix)));
        return Stream.concat(plain, Stream.of(String.valueOf(HASHED))).toList();
    }

    static Map<String, AttributeValue> address(Folder folder, String name) {
        return address(partition(folder), name);
    }

    static Map<String, AttributeValue> of(Keyspace space, Key key, Entry entry) {
        var item = address(space, key);
        item.put(VALUE, binary(entry.encode()));
        if (hashed(key)) {
            item.put(FULL_KEY, binary(key.utf8()));
        }
        return expiring(item, entry.expires());
    }

    static Map<String, AttributeValue> of(Keyspace space, int shard, Head head) {
        var item = headAddress(space, shard);
        item.put(SEQ, number(head.seq()));
        item.put(VALUE, binary(head.encode()));
        return item;
    }

    static Map<String, AttributeValue> of(Folder folder, Document document) {
        var item = address(folder, document.name());
        item.put(FORMAT, number(StoredFormat.DOCUMENT.version()));
        item.put(REVISION, number(document.revision()));
        item.put(TEXT, AttributeValue.fromS(document.text()));
        return expiring(item, document.expires());
    }

    static Key key(Map<String, AttributeValue> item) {
        return item.containsKey(FULL_KEY)
                ? new Key(bytes(item, FULL_KEY))
                : Key.of(attribute(item, SORT).s());
    }

    static Entry entry(Map<String, AttributeValue> item) {
        return Entry.decode(new Decoder(bytes(item, VALUE)));
    }

    static int shard(Map<String, AttributeValue> headItem) {
        return Integer.parseInt(attribute(headItem, SORT).s());
    }

    static Head head(Map<String, AttributeValue> item) {
        return Head.decode(bytes(item, VALUE));
    }

    static Document document(Map<String, AttributeValue> item) {
        StoredFormat.DOCUMENT.check(Integer.parseInt(attribute(item, FORMAT).n()));
        return new Document(
                attribute(item, SORT).s(),
                Long.parseLong(attribute(item, REVISION).n()),
                attribute(item, TEXT).s(),
                item.containsKey(TTL) ? Long.parseLong(attribute(item, TTL).n()) : 0);
    }

    static AttributeValue number(long value) {
        return AttributeValue.fromN(Long.toString(value));
    }

    private static Map<String, AttributeValue> address(String partition, String sort) {
        return new HashMap<>(Map.of(PARTITION, AttributeValue.fromS(partition), SORT, AttributeValue.fromS(sort)));
    }

    private static Map<String, AttributeValue> expiring(Map<String, AttributeValue> item, long epochSeconds) {
        if (epochSeconds != 0) {
            item.put(TTL, number(epochSeconds));
        }
        return item;
    }

    private static boolean hashed(Key key) {
        return key.utf8().length > SORT_KEY_BYTES || key.utf8()[0] == HASHED;
    }

    private static AttributeValue binary(byte[] bytes) {
        return AttributeValue.fromB(SdkBytes.fromByteArrayUnsafe(bytes));
    }

    private static byte[] bytes(Map<String, AttributeValue> item, String name) {
        return attribute(item, name).b().asByteArrayUnsafe();
    }

    private static AttributeValue attribute(Map<String, AttributeValue> item, String name) {
        AttributeValue value = item.get(name);
        if (value == null) {
            throw DeltagateException.setup("the table holds an item without the attribute \"" + name
                    + "\", which deltagate did not write; remove it, or give deltagate a table of its own");
        }
        return value;
    }
}
