package io.wakeline.connector.mysql.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wakeline.connector.mysql.binlog.Packing;
import io.wakeline.connector.mysql.binlog.Zlib;
import io.wakeline.connector.mysql.catalog.StoredColumn;
import io.wakeline.spi.row.Bytes;
import io.wakeline.spi.table.LogicalType;
import io.wakeline.spi.table.TableName;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Turns the log's packed values into text. */
public final class Logged {
    private static final int BARE_DEFLATE = 8;

    private Logged() {}

    /** Whether values that are packed so can be of this column. */
    public static boolean fits(StoredColumn column, Packing packing) {
        String type = column.dataType();
        return switch (packing.form()) {
            case INTEGER -> column.isInteger() && column.type().size() / 8 == packing.bytes();
            case FLOAT -> type.equals(packing.bytes() == Float.BYTES ? "float" : "double");
            case DECIMAL ->
                type.equals("decimal") && column.size() == packing.precision() && column.scale() == packing.scale();
            case TIME, DATETIME, TIMESTAMP ->
                type.equalsIgnoreCase(packing.form().name()) && column.size() == packing.scale();
            case BIT, YEAR, DATE, ENUM, SET, JSON ->
                type.equalsIgnoreCase(packing.form().name());
            case BYTES, COMPRESSED ->
                !Set.of("enum", "set").contains(type)
                        && Set.of(LogicalType.Kind.TEXT, LogicalType.Kind.BINARY, LogicalType.Kind.UUID)
                                .contains(column.type().kind());
        };
    }

    /** {@code labels} are the members of an ENUM or SET. */
    public static ValueWriter of(
            TableName table, StoredColumn column, Packing packing, List<String> labels, Characters characters) {
        return switch (packing.form()) {
            case INTEGER -> column.unsigned() ? Logged::unsigned : Logged::signed;
            case FLOAT -> Logged::floating;
            case DECIMAL ->
                (data, offset, length, out) -> Text.decimal(data, offset, packing.precision(), packing.scale(), out);
            case BIT ->
                column.size() == 1
                        ? (data, offset, length, out) -> out.putByte(data[offset] == 0 ? 'f' : 't')
                        : (data, offset, length, out) ->
                                Text.put(Long.toUnsignedString(Text.bigEndian(data, offset, length)), out);
            case YEAR ->
                (data, offset, length, out) ->
                        Text.digits(data[offset] == 0 ? 0 : 1900 + (data[offset] & 0xff), 1, out);
            case DATE -> Times::date;
            case TIME -> Times::time;
            case DATETIME -> Times::dateTime;
            case TIMESTAMP -> Times::timestamp;
            case ENUM ->
                (data, offset, length, out) -> {
                    int member = (int) Text.littleEndian(data, offset, length);
                    Text.put(member == 0 ? "" : labels.get(member - 1), out);
                };
            case SET ->
                (data, offset, length, out) -> Text.put(members(labels, Text.littleEndian(data, offset, length)), out);
            case JSON -> BinaryJson::write;
            case BYTES -> bytes(table, column, characters);
            case COMPRESSED -> compressed(bytes(table, column, characters));
        };
    }

    /** A label in the column's character set. */
    public static String label(TableName table, StoredColumn column, byte[] stored, Characters characters) {
        Bytes text = new Bytes(stored.length);
        bytes(table, column, characters).write(stored, 0, stored.length, text);
        return new String(text.toArray(), UTF_8);
    }

    static int addressBytes(StoredColumn column) {
        return column.dataType().equals("inet4") ? 4 : 16;
    }

    /** The log leaves out the zero bytes at the end of a value of fixed size. */
    static ValueWriter bytes(TableName table, StoredColumn column, Characters characters) {
        return switch (column.dataType()) {
            case "binary" -> padded(column.size(), Text::binary);
            case "inet4" ->
                padded(addressBytes(column), (data, offset, length, out) -> Text.put(Text.inet4(data, offset), out));
            case "inet6" ->
                padded(addressBytes(column), (data, offset, length, out) -> Text.put(Text.inet6(data), out));
            case "uuid" ->
                padded(
                        16,
                        (data, offset, length, out) ->
                                Text.put(new UUID(Bytes.longAt(data, 0), Bytes.longAt(data, 8)).toString(), out));
            default ->
                column.type().kind() == LogicalType.Kind.BINARY
                        ? Text::binary
                        : characters.writer(column.charset(), table + "." + column.name());
        };
    }

    private static ValueWriter padded(int size, ValueWriter whole) {
        return (data, offset, length, out) -> {
            byte[] value = new byte[size];
            System.arraycopy(data, offset, value, 0, length);
            whole.write(value, 0, size, out);
        };
    }

    /** A first byte of 0 says that this value is stored as it is. */
    private static ValueWriter compressed(ValueWriter plain) {
        return (data, offset, length, out) -> {
            if (length == 0 || data[offset] == 0) {
                plain.write(data, offset + 1, Math.max(0, length - 1), out);
            } else {
                ByteBuffer value =
                        Zlib.inflate(ByteBuffer.wrap(data, offset, length), (data[offset] & BARE_DEFLATE) != 0);
                plain.write(value.array(), 0, value.limit(), out);
            }
        };
    }

    /** The server puts no comma after an empty first member. */
    private static String members(List<String> labels, long bits) {
        StringBuilder text = new StringBuilder();
        BitSet.valueOf(new long[] {bits}).stream()
                .forEach(member -> text.append(text.isEmpty() ? "" : ",").append(labels.get(member)));
        return text.toString();
    }

    private static void unsigned(byte[] data, int offset, int length, Bytes out) {
        long value = Text.littleEndian(data, offset, length);
        if (value < 0) {
            Text.put(Long.toUnsignedString(value), out);
        } else {
            Text.digits(value, 1, out);
        }
    }

    private static void signed(byte[] data, int offset, int length, Bytes out) {
        int unused = Long.SIZE - 8 * length;
        long value = Text.littleEndian(data, offset, length) << unused >> unused;
        if (value < 0) {
            Text.put(Long.toString(value), out);
        } else {
            Text.digits(value, 1, out);
        }
    }

    private static void floating(byte[] data, int offset, int length, Bytes out) {
        long bits = Text.littleEndian(data, offset, length);
        Text.put(
                length == Float.BYTES
                        ? Float.toString(Float.intBitsToFloat((int) bits))
                        : Double.toString(Double.longBitsToDouble(bits)),
                out);
    }
}
