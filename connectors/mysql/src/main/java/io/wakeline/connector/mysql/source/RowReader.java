package io.wakeline.connector.mysql.source;

import io.wakeline.connector.mysql.binlog.Packing;
import io.wakeline.connector.mysql.binlog.TableMap;
import io.wakeline.connector.mysql.catalog.StoredColumn;
import io.wakeline.connector.mysql.value.Characters;
import io.wakeline.connector.mysql.value.Logged;
import io.wakeline.connector.mysql.value.ValueWriter;
import io.wakeline.spi.row.Bytes;
import io.wakeline.spi.row.Row;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the images of one table's rows from the log, as rows of text. */
final class RowReader {
    private final List<Packing> packings;
    private final ValueWriter[] writers;

    private RowReader(List<Packing> packings, ValueWriter[] writers) {
        this.packings = packings;
        this.writers = writers;
    }

    /** Empty if the logged rows are not of this definition. Hidden columns, such as an index's hash, come last. */
    static Optional<RowReader> of(Pinned table, TableMap map, Characters characters) {
        List<Packing> packings = map.columns();
        List<StoredColumn> columns = table.columns();
        if (columns.isEmpty() || packings.size() < columns.size()) {
            return Optional.empty();
        }
        Iterator<List<byte[]>> enums = map.labels(false).iterator();
        Iterator<List<byte[]>> sets = map.labels(true).iterator();
        ValueWriter[] writers = new ValueWriter[columns.size()];
        for (int i = 0; i < writers.length; i++) {
            StoredColumn column = columns.get(i);
            Packing packing = packings.get(i);
            Iterator<List<byte[]>> logged = packing.form() == Packing.Form.ENUM
                    ? enums
                    : packing.form() == Packing.Form.SET ? sets : Collections.emptyIterator();
            if (!Logged.fits(column, packing) || (!logged.hasNext() && Descriptions.hidesLabels(column))) {
                return Optional.empty();
            }
            List<String> labels = logged.hasNext()
                    ? logged.next().stream()
                            .map(label -> Logged.label(table.name(), column, label, characters))
                            .toList()
                    : column.labels();
            writers[i] = Logged.of(table.name(), column, packing, labels, characters);
        }
        return Optional.of(new RowReader(packings, writers));
    }

    /**
     * Reads one image. The row shares the buffer.
     *
     * @param present the columns that the image has; the others are {@code UNCHANGED}
     * @param wanted the columns to read, or null for all
     */
    Row read(ByteBuffer in, BitSet present, @Nullable BitSet wanted, Bytes out) {
        out.truncate(0).putShort(writers.length);
        int nulls = in.position();
        in.position(nulls + (present.cardinality() + 7) / 8);
        byte[] data = in.array();
        for (int column = 0, seen = 0; column < packings.size(); column++) {
            int length = Row.UNCHANGED;
            if (present.get(column)) {
                length = (in.get(nulls + seen / 8) >> seen % 8 & 1) != 0
                        ? Row.NULL
                        : packings.get(column).length(in);
                seen++;
            }
            int offset = in.arrayOffset() + in.position();
            in.position(in.position() + Math.max(length, 0));
            if (column >= writers.length) {
                continue;
            }
            if (wanted != null && !wanted.get(column)) {
                out.putInt(Row.UNCHANGED);
            } else if (length < 0) {
                out.putInt(length);
            } else {
                int start = out.putInt(0).size();
                writers[column].write(data, offset, length, out);
                out.setInt(start - 4, out.size() - start);
            }
        }
        return out.toRow();
    }
}
