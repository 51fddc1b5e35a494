package io.wakeline.engine.staging;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wakeline.spi.row.Bytes;
import io.wakeline.spi.row.Encoding;
import io.wakeline.spi.source.Cascade;
import io.wakeline.spi.source.Layout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * How a frame holds a layout: table, part, encoding, its fields with a count in front, and likewise its cascades. Each of
 * those is its parent, the parent's columns, the child's layout and columns, two actions by name, and whether it is exact.
 */
final class Layouts {
    private Layouts() {}

    static void write(Layout layout, Bytes out) {
        out.putText(layout.tableId())
                .putText(layout.partId())
                .putByte(layout.encoding() == Encoding.NATIVE ? 'N' : 'T')
                .putInt(layout.fields().size());
        for (Layout.Field field : layout.fields()) {
            out.putText(field.name()).putText(field.typeId()).putByte(field.identifies() ? 1 : 0);
        }
        out.putInt(layout.cascades().size());
        for (Cascade cascade : layout.cascades()) {
            out.putText(cascade.parentId()).putInt(cascade.parentColumns().size());
            cascade.parentColumns().forEach(out::putInt);
            write(cascade.child(), out);
            out.putInt(cascade.columns().size());
            cascade.columns().forEach(out::putInt);
            out.putText(cascade.onDelete().name())
                    .putText(cascade.onUpdate().name())
                    .putByte(cascade.exact() ? 1 : 0);
        }
    }

    static Layout read(ByteBuffer in) {
        return new Layout(
                text(in),
                text(in),
                in.get() == 'N' ? Encoding.NATIVE : Encoding.TEXT,
                list(in, () -> new Layout.Field(text(in), text(in), in.get() == 1)),
                list(
                        in,
                        () -> new Cascade(
                                text(in),
                                list(in, in::getInt),
                                read(in),
                                list(in, in::getInt),
                                Cascade.Action.valueOf(text(in)),
                                Cascade.Action.valueOf(text(in)),
                                in.get() == 1)));
    }

    private static <T> List<T> list(ByteBuffer in, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            items.add(item.get());
        }
        return items;
    }

    private static String text(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return new String(bytes, UTF_8);
    }
}
