package io.wakeline.engine.apply;

import io.wakeline.spi.Failure;
import java.util.function.Supplier;

/** Something in a window cannot be applied. It lies in one of its transactions from {@code first} to {@code last}. */
final class Halt extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int first;
    private final int last;
    private final transient Cause why;

    sealed interface Cause {}

    /** The destination refused a write, or it hit the wrong number of rows. Another order may get through. */
    record Refused(Supplier<Failure> explanation) implements Cause {}

    /** No way of writing it will help. */
    record Fatal(Failure failure) implements Cause {}

    /** The table must be copied again. */
    record Reload(Lane lane, String reason) implements Cause {}

    /** Transactions are numbered from 1. */
    Halt(int first, int last, Cause why) {
        super(null, null, false, false);
        this.first = first;
        this.last = last;
        this.why = why;
    }

    int first() {
        return first;
    }

    int last() {
        return last;
    }

    Cause why() {
        return why;
    }
}
