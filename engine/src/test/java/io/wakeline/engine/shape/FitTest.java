package io.wakeline.engine.shape;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.spi.table.LogicalType;
import io.wakeline.spi.table.LogicalType.Kind;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class FitTest {
    private static final int ANY = LogicalType.UNBOUNDED;

    @Test
    void aWiderColumnNeedsNoTest() {
        assertThat(test(new LogicalType(Kind.INTEGER, 32, 0), new LogicalType(Kind.DECIMAL, 12, 2)))
                .isNull();
        assertThat(test(LogicalType.of(Kind.OTHER), LogicalType.of(Kind.TEXT))).isNull();
        assertThat(test(new LogicalType(Kind.INTEGER, 32, 0), new LogicalType(Kind.DECIMAL, 11, 2)))
                .isNotNull();
    }

    @Test
    void aNarrowerColumnTakesOnlyWhatItHoldsExactly() {
        assertThat(test(LogicalType.of(Kind.DECIMAL), new LogicalType(Kind.DECIMAL, 5, 2)))
                .accepts("999.99", "-1.500", "0.000", "NaN")
                .rejects("1000", "1.005", "-Infinity");
        assertThat(test(new LogicalType(Kind.INTEGER, 64, 0), new LogicalType(Kind.INTEGER, 16, 0)))
                .accepts("32767", "-32768")
                .rejects("32768", "-32769");
        assertThat(test(LogicalType.of(Kind.TEXT), new LogicalType(Kind.TEXT, 2, ANY)))
                .accepts("😀😀", "")
                .rejects("ab ");
        assertThat(test(new LogicalType(Kind.INSTANT, ANY, 6), new LogicalType(Kind.INSTANT, ANY, 1)))
                .accepts("2026-01-01 00:00:00.5+00", "2026-01-01 00:00:00+00", "infinity")
                .rejects("2026-01-01 00:00:00.05+00");
    }

    @Test
    void aColumnThatWouldChangeValuesUnnoticedDoesNotFit() {
        assertThat(Fit.between(new LogicalType(Kind.FLOAT, 64, ANY), new LogicalType(Kind.FLOAT, 32, ANY)))
                .isEmpty();
        assertThat(Fit.between(new LogicalType(Kind.INSTANT, ANY, 6), new LogicalType(Kind.TIMESTAMP, ANY, 6)))
                .isEmpty();
        assertThat(Fit.between(LogicalType.of(Kind.TEXT), new LogicalType(Kind.PADDED_TEXT, 9, ANY)))
                .isEmpty();
    }

    private static Predicate<String> test(LogicalType from, LogicalType to) {
        return Fit.between(from, to).orElseThrow().holds();
    }
}
