package dev.deltagate.sqlite;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/** A row's values, each a number, a text or bytes. Columns count from 0. */
record SqlRow(List<Object> values) {
    static SqlRow read(ResultSet row) throws SQLException {
        var values = new ArrayList<Object>();
        int columns = row.getMetaData().getColumnCount();
        for (int column = 1; column <= columns; column++) {
            Object value = row.getObject(column);
            // No null is ever written.
            Database.requireIntact(value != null);
            values.add(value);
        }
        return new SqlRow(values);
    }

    long number(int column) {
        return ((Number) values.get(column)).longValue();
    }

    String text(int column) {
        return (String) values.get(column);
    }

    byte[] bytes(int column) {
        return (byte[]) values.get(column);
    }

    long checksum() {
        var crc = new CRC32C();
        for (Object value : values) {
            byte[] bytes =
                    value instanceof byte[] blob ? blob : value.toString().getBytes(StandardCharsets.UTF_8);
            crc.update(value instanceof Number ? 'n' : value instanceof String ? 't' : 'b');
            crc.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
            crc.update(bytes);
        }
        return crc.getValue();
    }
}
