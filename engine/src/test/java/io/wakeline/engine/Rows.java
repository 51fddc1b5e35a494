package io.wakeline.engine;

import io.wakeline.spi.row.Bytes;
import io.wakeline.spi.row.Row;
import io.wakeline.spi.row.Values;
import java.util.ArrayList;
import java.util.List;

/** Text rows for tests. */
public final class Rows {
    /** Stands for a value that the log left out. */
    public static final String SAME = "<unchanged>";

    private Rows() {}

    public static Row of(String... values) {
        Bytes bytes = new Bytes(16).putShort(values.length);
        for (String value : values) {
            if (value == null || value.equals(SAME)) {
                bytes.putInt(value == null ? Row.NULL : Row.UNCHANGED);
            } else {
                bytes.putText(value);
            }
        }
        return bytes.toRow();
    }

    public static List<String> texts(Row row) {
        Values values = new Values().of(row);
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < row.count(); i++) {
            texts.add(values.length(i) == Row.UNCHANGED ? SAME : values.text(i));
        }
        return texts;
    }
}
