package dev.deltagate.formats.parquet;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.base.Limits;
import dev.deltagate.core.record.Columns;
import dev.deltagate.core.record.Value;
import dev.deltagate.core.spool.TempFile;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.io.UnlocatedError;
import dev.deltagate.formats.nested.RecordBudget;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Callable;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Reads Parquet, a row group at a time. */
public final class ParquetReader {
    private static final Value EMPTY_TEXT = new Value.Text("");

    private final ReadContext context;
    private final RecordBudget budget = new RecordBudget(Limits.RECORD_BYTES);
    private long number = 1;

    private ParquetReader(ReadContext context) {
        this.context = context;
    }

    public static void read(ReadContext context, InputStream in) throws IOException {
        var reader = new ParquetReader(context);
        try (var spill = new TempFile();
                var buffers = new ParquetBuffers()) {
            spill.copy(in);
            var options = ParquetReadOptions.builder(new PlainParquetConfiguration())
                    .withCodecFactory(new ParquetCodecs(context))
                    .withAllocator(buffers)
                    .usePageChecksumVerification(true)
                    .build();
            try (var file = reader.library(() -> ParquetFileReader.open(new SpilledFile(spill), options))) {
                reader.readGroups(file, buffers);
            }
        }
    }

    private void readGroups(ParquetFileReader file, ParquetBuffers buffers) {
        MessageType schema = file.getFileMetaData().getSchema();
        Columns columns =
                context.columns(schema.getFields().stream().map(Type::getName).toList(), 1);
        context.rows().header(columns, 1);
        var materializer = library(() -> new Materializer(new ParquetGroup(schema, budget, 0, record -> {})));
        var columnIo = library(() -> new ColumnIOFactory(file.getFileMetaData().getCreatedBy()).getColumnIO(schema));
        for (int group = 0; group < file.getRowGroups().size(); group++) {
            int index = group;
            if (file.getRowGroups().get(group).getRowCount() != 0) {
                buffers.reuse();
                try (PageReadStore pages = library(() -> file.readRowGroup(index))) {
                    readRows(
                            library(() -> columnIo.getRecordReader(pages, materializer)), pages.getRowCount(), columns);
                }
            }
        }
    }

    private void readRows(RecordReader<ParquetGroup> records, long count, Columns columns) {
        for (long left = count; left > 0; left--) {
            budget.reset();
            ParquetGroup record = library(records::read);
            for (int i = 0; i < columns.size(); i++) {
                // A table's empty cell is stored as null by some writers and as empty text by others.
                Value value = record.field(i);
                context.rows().value(EMPTY_TEXT.equals(value) ? Value.Nothing.EMPTY : value);
            }
            context.rows().end(columns, number++);
        }
    }

    /** The library trusts a file's sizes and depths, fails in many ways, and quotes values in its messages. */
    private <T> T library(Callable<T> call) {
        try {
            return call.call();
        } catch (OutOfMemoryError | StackOverflowError e) {
            throw context.limit(number, "the Parquet pages or schema do not fit in memory; write smaller pages");
        } catch (Exception e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof UnlocatedError unplaced) {
                    throw context.at(number, unplaced.error());
                } else if (cause instanceof DeltagateException ours) {
                    throw ours;
                }
            }
            throw context.refuse("it is not a whole Parquet file: it is cut off, damaged or encrypted");
        }
    }

    private static final class Materializer extends RecordMaterializer<ParquetGroup> {
        private final ParquetGroup root;

        Materializer(ParquetGroup root) {
            this.root = root;
        }

        @Override
        public ParquetGroup getCurrentRecord() {
            return root;
        }

        @Override
        public GroupConverter getRootConverter() {
            return root;
        }
    }

    private record SpilledFile(TempFile spill) implements InputFile {
        @Override
        public long getLength() {
            return spill.size();
        }

        @Override
        public SeekableInputStream newStream() throws IOException {
            return new DelegatingSeekableInputStream(spill.stream()) {
                @Override
                public long getPos() throws IOException {
                    return spill.channel().position();
                }

                @Override
                public void seek(long position) throws IOException {
                    spill.channel().position(position);
                }
            };
        }
    }
}
