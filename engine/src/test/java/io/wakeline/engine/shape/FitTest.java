package io.wakeline.engine.shape;

import static org.assertj.core.api.Assertions.assertThat;

import io.wakeline.spi.table.Bound;
import io.wakeline.spi.table.LogicalType;
import io.wakeline.spi.table.LogicalType.Kind;
import io.wakeline.spi.table.LogicalType.Oddity;
import java.util.List;
import org.junit.jupiter.api.Test;

class FitTest {
    private static final int ANY = LogicalType.UNBOUNDED;
    private static final LogicalType INT = new LogicalType(Kind.INTEGER, 32, 0);

    @Test
    void aWiderColumnNeedsNoTest() {
        assertThat(fit(INT, new LogicalType(Kind.DECIMAL, 12, 2)).limits()).isEmpty();
        assertThat(fit(LogicalType.of(Kind.OTHER), LogicalType.of(Kind.TEXT)).limits())
                .isEmpty();
        assertThat(fit(INT, new LogicalType(Kind.DECIMAL, 11, 2)).limits()).isNotEmpty();
    }

    @Test
    void numbersThatDoNotFitAreRoundedOrHeldAtTheEdge() {
        Fit decimal = fit(
                LogicalType.of(Kind.DECIMAL).with(Oddity.NAN, Oddity.INFINITY), new LogicalType(Kind.DECIMAL, 5, 2));
        assertExact(decimal, "999.99", "-1.500", "0.000");
        assertNearest(
                decimal, "1000", "999.99", "-1.005", "-1.01", "999.995", "999.99", "-Infinity", "-999.99", "NaN", null);

        Fit small = fit(INT, new LogicalType(Kind.INTEGER, 16, 0));
        assertExact(small, "32767", "-32768");
        assertNearest(small, "32768", "32767", "-32769", "-32768");
    }

    @Test
    void textIsCountedInCharactersAndSpacesCount() {
        Fit fit = fit(LogicalType.of(Kind.TEXT).with(Oddity.NUL), new LogicalType(Kind.TEXT, 2, ANY));

        assertExact(fit, "😀😀", "");
        assertNearest(fit, "ab ", "ab", "😀😀😀", "😀😀", "a\0", "a\uFFFD");
    }

    @Test
    void timesAreCutAndFarYearsHeldAtTheEdge() {
        Fit fit = fit(
                new LogicalType(Kind.INSTANT, ANY, 6).with(Oddity.INFINITY, Oddity.FAR_YEAR),
                new LogicalType(Kind.INSTANT, ANY, 1));

        assertExact(fit, "2026-01-01 00:00:00.5+00", "0001-01-01 00:00:00+00");
        assertNearest(fit, "2026-12-31 23:59:59.99+00", "2026-12-31 23:59:59.9+00");
        assertNearest(
                fit, "-infinity", "0001-01-01 00:00:00+00", "0044-03-15 00:00:00+00 BC", "0001-01-01 00:00:00+00");
        assertNearest(fit, "10000-01-01 00:00:00+00", "9999-12-31 23:59:59+00");
    }

    @Test
    void aSourceThatEnforcesNothingHasEveryValueTested() {
        assertNearest(
                fit(INT.with(Oddity.ANYTHING), INT), "seven", null, "1.5", null, "", null, "2147483648", "2147483647");
        Fit date = fit(LogicalType.of(Kind.DATE).with(Oddity.ANYTHING), LogicalType.of(Kind.DATE));
        assertExact(date, "2024-02-29", "1582-10-10");
        assertNearest(date, "2026-02-29", null, "0000-00-00", null, "today", null);
        Fit json = fit(LogicalType.of(Kind.JSON).with(Oddity.ANYTHING), LogicalType.of(Kind.JSON));
        assertExact(json, "{\"a\": [1e400]}", "null");
        assertNearest(json, "{a}", null, "1 2", null, "", null);
    }

    @Test
    void booleansAndIntegersGoTogetherAsZeroAndOne() {
        assertThat(fit(LogicalType.of(Kind.BOOLEAN), INT).apply("t")).isEqualTo(new Fit.Result("1", true));
        assertThat(fit(INT, LogicalType.of(Kind.BOOLEAN)).apply("0")).isEqualTo(new Fit.Result("f", true));
        assertNearest(fit(INT, LogicalType.of(Kind.BOOLEAN)), "2", "t");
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

    @Test
    void aDayThatNoCalendarHasMovesToTheNearestOrIsKeptWhereItCanBe() {
        LogicalType lenient = new LogicalType(Kind.TIMESTAMP, ANY, 6).with(Oddity.INVALID_DATE);
        Fit fit = fit(lenient, new LogicalType(Kind.TIMESTAMP, ANY, 6));
        assertExact(fit, "2024-02-29 10:00:00.5", "0001-01-01 00:00:00");
        assertNearest(fit, "0000-00-00 00:00:00", null, "2026-02-31 10:00:00", "2026-02-28 10:00:00");
        assertNearest(fit, "2026-00-00 10:00:00", "2026-01-01 10:00:00", "0000-06-15 10:00:00", "0001-01-01 10:00:00");

        Fit loose = fit(LogicalType.of(Kind.TIMESTAMP).with(Oddity.ANYTHING), lenient);
        assertExact(loose, "0000-00-00 00:00:00", "2026-02-31 10:00:00");
        assertNearest(loose, "2026-13-01 10:00:00", null, "2026-01-32 10:00:00", null);
    }

    @Test
    void aDurationIsATimeOnlyWithinADay() {
        LogicalType duration =
                new LogicalType(Kind.DURATION, ANY, 6).within(List.of(Bound.range("-838:59:59", "838:59:59")));
        LogicalType time = new LogicalType(Kind.TIME, ANY, 6);
        assertThat(fit(time, duration).limits()).isEmpty();
        assertExact(fit(duration, time), "00:00:00", "23:59:59.5", "24:00:00");
        assertNearest(
                fit(duration, time), "-00:00:00.5", "00:00:00", "24:00:00.5", "24:00:00", "100:00:00", "24:00:00");
    }

    @Test
    void anUnsignedColumnTestsOnlySourcesThatHaveASign() {
        LogicalType unsigned = new LogicalType(Kind.INTEGER, 33, 0).within(List.of(Bound.range(0, 4_294_967_295L)));
        assertThat(fit(unsigned, unsigned).limits()).isEmpty();
        assertThat(fit(LogicalType.of(Kind.BOOLEAN), unsigned).limits()).isEmpty();
        assertNearest(fit(INT, unsigned), "-1", "0");
        assertNearest(fit(unsigned, INT), "4294967295", "2147483647");
    }

    @Test
    void aTextIsCutBetweenCharactersToFitItsBytes() {
        LogicalType bytes = LogicalType.of(Kind.TEXT).within(List.of(Bound.bytes(5, "UTF-8", 4)));
        assertThat(fit(new LogicalType(Kind.TEXT, 1, ANY), bytes).limits()).isEmpty();
        assertExact(fit(LogicalType.of(Kind.TEXT), bytes), "abcde", "a😀");
        assertNearest(fit(LogicalType.of(Kind.TEXT), bytes), "ab😀", "ab", "ééé", "éé");
    }

    @Test
    void aColumnThatRewritesJsonTakesOnlyWhatWasWrittenItsWay() {
        LogicalType rewritten = LogicalType.of(Kind.JSON).within(List.of(Bound.of(Bound.Rule.REWRITTEN)));
        assertThat(Fit.between(LogicalType.of(Kind.JSON), rewritten)).isEmpty();
        Fit fit = fit(rewritten, rewritten);
        assertExact(
                fit,
                "[1.50, 0.30000000000000004, 5e-324, -0.0]",
                "{\"a\": 18446744073709551615}",
                "\"0.12345678901234567890\"");
        assertThat(List.of("[0.12345678901234567890]", "18446744073709551616", "9007199254740993.0"))
                .noneMatch(value -> fit.apply(value).exact());
    }

    private static Fit fit(LogicalType from, LogicalType to) {
        return Fit.between(from, to).orElseThrow();
    }

    private static void assertExact(Fit fit, String... values) {
        assertThat(values).allSatisfy(value -> assertThat(fit.apply(value)).isEqualTo(new Fit.Result(value, true)));
    }

    /** Each value is followed by what it becomes. */
    private static void assertNearest(Fit fit, String... pairs) {
        for (int i = 0; i < pairs.length; i += 2) {
            assertThat(fit.apply(pairs[i])).as(pairs[i]).isEqualTo(new Fit.Result(pairs[i + 1], false));
        }
    }
}
