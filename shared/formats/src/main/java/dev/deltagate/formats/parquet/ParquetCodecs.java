package dev.deltagate.formats.parquet;

import dev.deltagate.formats.io.Gunzip;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.io.UnlocatedError;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Unpacks Parquet pages in plain Java; the library's own codecs need Hadoop or native code. */
record ParquetCodecs(ReadContext context) implements CompressionCodecFactory {
    private static final int PAGE_BYTES = 256 << 20;

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName name) {
        return new Pages(
                switch (name) {
                    case UNCOMPRESSED -> (packed, size) -> packed;
                    case GZIP -> ParquetCodecs::gunzip;
                    case SNAPPY -> codec(new SnappyDecompressor());
                    case ZSTD -> codec(new ZstdDecompressor());
                    case LZ4_RAW -> codec(new Lz4Decompressor());
                    default ->
                        throw context.refuse(name + " compression is not read; write it with Snappy, gzip or zstd");
                });
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName name) {
        throw new UnsupportedOperationException("only for reading");
    }

    @Override
    public void release() {
        // Nothing is pooled.
    }

    private static byte[] gunzip(byte[] packed, int size) throws IOException {
        try (var in = new Gunzip(new ByteArrayInputStream(packed), "a Parquet page")) {
            // Asking for more reaches the checksum.
            return in.readNBytes(size + 1);
        }
    }

    private static Codec codec(Decompressor decompressor) {
        return (packed, size) -> {
            byte[] page = new byte[size];
            return decompressor.decompress(packed, 0, packed.length, page, 0, size) == size ? page : new byte[0];
        };
    }

    private interface Codec {
        byte[] unpack(byte[] packed, int size) throws IOException;
    }

    private record Pages(Codec codec) implements BytesInputDecompressor {

        @Override
        public BytesInput decompress(BytesInput packed, int size) throws IOException {
            return BytesInput.from(unpack(packed.toInputStream().readAllBytes(), size));
        }

        @Override
        public void decompress(ByteBuffer input, int packedSize, ByteBuffer output, int size) throws IOException {
            byte[] packed = new byte[packedSize];
            input.get(packed);
            output.put(unpack(packed, size));
        }

        private byte[] unpack(byte[] packed, int size) throws IOException {
            if (size > PAGE_BYTES) {
                throw UnlocatedError.limit("a Parquet page is larger than the limit of " + (PAGE_BYTES >> 20) + " MiB");
            }
            byte[] page = size == 0 ? new byte[0] : codec.unpack(packed, size);
            if (page.length != size) {
                throw new IOException("a page does not have its declared size");
            }
            return page;
        }

        @Override
        public void release() {
            // Nothing is pooled.
        }
    }
}
