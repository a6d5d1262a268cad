package dev.deltagate.formats.xls;

import dev.deltagate.core.base.DeltagateException;
import dev.deltagate.core.spool.TempFile;
import dev.deltagate.formats.io.ReadContext;
import dev.deltagate.formats.sheet.Book;
import dev.deltagate.formats.sheet.CellFormat;
import dev.deltagate.formats.sheet.SheetRow;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.CellValueRecordInterface;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.MergeCellsRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.Record;
import org.apache.poi.hssf.record.RecordFactoryInputStream;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.util.CellRangeAddress;

/** Streams the records of an Excel 97 workbook: first what the sheets share, then each sheet. */
final class Excel97Book {
    /** The workbook's shared texts are held in memory. */
    static final int BYTES = 128 << 20;

    private static final String STREAM = "Workbook";
    private static final String PASSWORD = "the workbook has a password; save it without one";

    private final ReadContext context;
    private final RecordFactoryInputStream records;
    private final List<BoundSheetRecord> sheets = new ArrayList<>();
    private final Map<Integer, CellFormat> formats = new HashMap<>();
    private final List<Integer> styles = new ArrayList<>();
    private SSTRecord strings = new SSTRecord();
    private boolean from1904;

    private Excel97Book(ReadContext context, InputStream in) {
        this.context = context;
        records = new RecordFactoryInputStream(in, false);
    }

    static void read(ReadContext context, TempFile file, Book.Sheets wanted) {
        try (var container = new POIFSFileSystem(file.channel().position(0), true, false)) {
            if (!container.getRoot().hasEntryCaseInsensitive(STREAM)) {
                throw context.refuse(
                        container.getRoot().hasEntry("EncryptedPackage")
                                ? PASSWORD
                                : "it is no workbook of Excel 97 or later; save it as .xlsx or CSV");
            }
            try (InputStream in = container.createDocumentInputStream(STREAM)) {
                new Excel97Book(context, in).readSheets(wanted);
            }
        } catch (DeltagateException e) {
            throw e;
        } catch (EncryptedDocumentException e) {
            throw context.refuse(PASSWORD);
        } catch (IOException | RuntimeException e) {
            // POI meets damage with all kinds of exception, whose messages may quote the input.
            throw damaged(context);
        }
    }

    private static DeltagateException damaged(ReadContext context) {
        return context.refuse("the workbook is cut off or damaged; send the whole file again");
    }

    private void readSheets(Book.Sheets wanted) {
        for (Record record = next(); !(record instanceof EOFRecord); record = next()) {
            define(record);
        }
        for (BoundSheetRecord sheet : BoundSheetRecord.orderByBofPosition(sheets)) {
            Record start = next();
            while (!(start instanceof BOFRecord)) {
                start = next();
            }
            Book.Grid grid = wanted.open(sheet.getSheetname(), !sheet.isHidden() && !sheet.isVeryHidden());
            // A chart keeps copies of the numbers that it shows.
            if (grid == null || ((BOFRecord) start).getType() != BOFRecord.TYPE_WORKSHEET || !readCells(grid)) {
                skipToEnd();
            }
            if (grid != null) {
                grid.end();
            }
        }
    }

    private void define(Record record) {
        if (record instanceof BoundSheetRecord sheet) {
            sheets.add(sheet);
        } else if (record instanceof SSTRecord texts) {
            strings = texts;
        } else if (record instanceof FormatRecord format) {
            formats.put(format.getIndexCode(), CellFormat.of(format.getFormatString()));
        } else if (record instanceof ExtendedFormatRecord style) {
            styles.add((int) style.getFormatIndex());
        } else if (record instanceof DateWindow1904Record dates) {
            from1904 = dates.getWindowing() == 1;
        }
    }

    /** Returns whether it has read the sheet to its end. */
    private boolean readCells(Book.Grid grid) {
        var row = new SheetRow(context, 1);
        for (Record record = next(); !(record instanceof EOFRecord); record = next()) {
            if (record instanceof BOFRecord) {
                skipToEnd();
            } else if (record instanceof MergeCellsRecord merged) {
                for (int i = 0; i < merged.getNumAreas(); i++) {
                    CellRangeAddress range = merged.getAreaAt(i);
                    grid.merge(range.getFirstRow() + 1L, range.getLastRow() + 1L, range.getFirstColumn());
                }
            } else if (record instanceof CellValueRecordInterface cell) {
                long number = cell.getRow() + 1L;
                if (number < row.number()) {
                    grid.fault(context.refuse(
                            number, "the workbook stores its rows out of order; open it in Excel and save it"));
                    return false;
                }
                if (number > row.number() && !grid.add(row)) {
                    return false;
                }
                row = number > row.number() ? new SheetRow(context, number) : row;
                row.set(cell.getColumn(), text(cell));
            }
        }
        grid.add(row);
        return true;
    }

    private String text(CellValueRecordInterface cell) {
        if (cell instanceof LabelSSTRecord label) {
            return strings.getString(label.getSSTIndex()).getString();
        } else if (cell instanceof LabelRecord label) {
            return label.getValue();
        } else if (cell instanceof NumberRecord number) {
            return number(number.getValue(), cell);
        } else if (cell instanceof BoolErrRecord flag) {
            return flag.isBoolean()
                    ? truth(flag.getBooleanValue())
                    : FormulaError.forInt(flag.getErrorValue()).getString();
        }
        return cell instanceof FormulaRecord formula ? result(formula) : "";
    }

    private String result(FormulaRecord formula) {
        return switch (formula.getCachedResultTypeEnum()) {
            case BOOLEAN -> truth(formula.getCachedBooleanValue());
            case ERROR -> FormulaError.forInt(formula.getCachedErrorValue()).getString();
            case STRING -> formula.hasCachedResultString() ? followingText() : "";
            default -> number(formula.getValue(), formula);
        };
    }

    /** A formula's text is in a record of its own, which may follow the formula's definition. */
    private String followingText() {
        for (Record record = next(); !(record instanceof CellValueRecordInterface); record = next()) {
            if (record instanceof StringRecord text) {
                return text.getString();
            }
        }
        throw damaged(context);
    }

    private String number(double value, CellValueRecordInterface cell) {
        int style = Short.toUnsignedInt(cell.getXFIndex());
        CellFormat format = formats.computeIfAbsent(style < styles.size() ? styles.get(style) : 0, CellFormat::builtIn);
        return format.show(Double.toString(value), from1904);
    }

    private static String truth(boolean value) {
        return value ? "TRUE" : "FALSE";
    }

    /** Passes over the rest of a sheet or chart, with the charts inside it. */
    private void skipToEnd() {
        for (int open = 1; open > 0; ) {
            Record record = next();
            if (record instanceof BOFRecord) {
                open++;
            } else if (record instanceof EOFRecord) {
                open--;
            }
        }
    }

    private Record next() {
        Record record = records.nextRecord();
        if (record == null) {
            throw damaged(context);
        }
        return record;
    }
}
