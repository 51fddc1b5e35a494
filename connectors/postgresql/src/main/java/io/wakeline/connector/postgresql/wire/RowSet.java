package io.wakeline.connector.postgresql.wire;

import io.wakeline.spi.row.Bytes;
import io.wakeline.spi.row.Encoding;
import io.wakeline.spi.row.Row;
import io.wakeline.spi.row.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.postgresql.core.Oid;

/** Some columns of some rows, as a subquery with bound values. Column {@code i} of the rows is named {@code ci}. */
public final class RowSet {
    private RowSet() {}

    /**
     * How one column crosses.
     *
     * @param index its place in a row
     * @param arrayType 0 if there is no array of the type, as for a type that is an array itself
     * @param cast the type that text is cast to
     */
    public record Lane(int index, int type, int arrayType, String cast) {}

    /** How many rows one subquery can carry. */
    public static int capacity(List<Lane> lanes, Encoding encoding) {
        return fitsArrays(lanes, encoding) ? Integer.MAX_VALUE : Math.max(1, 2000 / lanes.size());
    }

    private static boolean fitsArrays(List<Lane> lanes, Encoding encoding) {
        return encoding == Encoding.TEXT || lanes.stream().allMatch(lane -> lane.arrayType() != 0);
    }

    /** The subquery, in parentheses. It gives the rows in their order. */
    public static Pipeline.Command of(List<Lane> lanes, List<Row> rows, Encoding encoding) {
        boolean text = encoding == Encoding.TEXT;
        boolean arrays = rows.size() > 1 && fitsArrays(lanes, encoding);
        StringJoiner select = new StringJoiner(", ", "(SELECT ", "");
        for (int i = 0; i < lanes.size(); i++) {
            String value = arrays ? "unnest(?)" : "column" + (i + 1);
            Lane lane = lanes.get(i);
            select.add((text ? "CAST(" + value + " AS " + lane.cast() + ")" : value) + " AS c" + lane.index());
        }
        if (arrays) {
            return new Pipeline.Command(select + ")", arrays(lanes, rows, text));
        }
        String tuple = "(" + String.join(",", Collections.nCopies(lanes.size(), "?")) + ")";
        String values = String.join(",", Collections.nCopies(rows.size(), tuple));
        return new Pipeline.Command(select + " FROM (VALUES " + values + ") v)", scalars(lanes, rows, text));
    }

    private static List<Pipeline.Parameter> scalars(List<Lane> lanes, List<Row> rows, boolean text) {
        List<Pipeline.Parameter> parameters = new ArrayList<>(lanes.size() * rows.size());
        Values values = new Values();
        for (Row row : rows) {
            values.of(row);
            for (Lane lane : lanes) {
                int length = present(values, lane);
                int offset = values.offset(lane.index());
                byte[] bytes = length == Row.NULL ? null : Arrays.copyOfRange(values.data(), offset, offset + length);
                parameters.add(new Pipeline.Parameter(bytes, text ? Oid.TEXT : lane.type()));
            }
        }
        return parameters;
    }

    private static List<Pipeline.Parameter> arrays(List<Lane> lanes, List<Row> rows, boolean text) {
        Bytes[] arrays = new Bytes[lanes.size()];
        for (int i = 0; i < arrays.length; i++) {
            // One dimension, may hold NULLs, the element type, the length, and the lower bound.
            arrays[i] = new Bytes(20 + 8 * rows.size())
                    .putInt(1)
                    .putInt(1)
                    .putInt(text ? Oid.TEXT : lanes.get(i).type())
                    .putInt(rows.size())
                    .putInt(1);
        }
        Values values = new Values();
        for (Row row : rows) {
            values.of(row);
            for (int i = 0; i < arrays.length; i++) {
                present(values, lanes.get(i));
                values.copy(lanes.get(i).index(), arrays[i]);
            }
        }
        List<Pipeline.Parameter> parameters = new ArrayList<>(arrays.length);
        for (int i = 0; i < arrays.length; i++) {
            int type = text ? Oid.TEXT_ARRAY : lanes.get(i).arrayType();
            parameters.add(new Pipeline.Parameter(arrays[i].toArray(), type));
        }
        return parameters;
    }

    private static int present(Values values, Lane lane) {
        int length = values.length(lane.index());
        if (length == Row.UNCHANGED) {
            throw new IllegalStateException("column " + lane.index() + " has no value to send");
        }
        return length;
    }
}
