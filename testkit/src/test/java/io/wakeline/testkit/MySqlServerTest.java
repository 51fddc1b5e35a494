package io.wakeline.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MySqlServerTest {
    @ParameterizedTest
    @EnumSource
    void aLentServerComesBackAsNew(MySqlFlavour flavour) {
        MySqlServer lent;
        try (MySqlDatabase first = MySqlServer.createIsolatedDatabase(flavour)) {
            lent = first.server();
            first.execute(
                    "CREATE TABLE t (n int)",
                    "INSERT INTO t SELECT n FROM " + first.dialect().series(-2, 2000));
            lent.stop();
            lent.start();
            assertThat(first.queryValue("SELECT min(n), max(n), count(*) FROM t"))
                    .isEqualTo("-2|2000|2003");
            first.execute("SET GLOBAL binlog_row_image = MINIMAL", "CREATE USER visitor", "CREATE DATABASE other");
        }
        try (MySqlDatabase second = MySqlServer.createIsolatedDatabase(flavour)) {
            assertThat(second.server()).isSameAs(lent);
            assertThat(second.queryValue("SELECT @@binlog_row_image, @@binlog_format, @@log_bin"))
                    .isEqualTo("FULL|ROW|1");
            assertThat(second.count("mysql.user WHERE user = 'visitor'")).isZero();
            assertThat(second.query("SHOW DATABASES")).doesNotContain("other");
        }
    }

    @ParameterizedTest
    @EnumSource
    void valuesReadAsPostgresPrintsThem(MySqlFlavour flavour) {
        try (MySqlDatabase database = MySqlServer.createIsolatedDatabase(flavour)) {
            database.execute(
                    "CREATE TABLE t (a blob, b double, c datetime(6), d timestamp(3) NULL, e time(2), f text COLLATE utf8mb4_bin)",
                    "INSERT INTO t VALUES (x'00ff', 1e-300, '2026-03-08 02:30:00', '2026-03-08 02:30:00.5', '10:00:00', 'é')");
            assertThat(database.rows("t"))
                    .containsExactly("a='\\x00ff', b='1e-300', c='2026-03-08 02:30:00',"
                            + " d='2026-03-08 02:30:00.5+00', e='10:00:00', f='é'");
        }
    }

    @ParameterizedTest
    @EnumSource
    void theProxyCutsAfterACommitThatHappened(MySqlFlavour flavour) throws SQLException {
        try (MySqlDatabase database = MySqlServer.createIsolatedDatabase(flavour);
                TcpProxy proxy = database.startProxy()) {
            database.execute("CREATE TABLE t (v text)");
            proxy.setTrap(Trap.Kind.CUT_AFTER_COMMIT, "marker");
            String url = "jdbc:mariadb://" + database.url(proxy).split("@")[1];
            try (Session session =
                    new Session(DriverManager.getConnection(url, MySqlServer.USER, MySqlServer.PASSWORD), false)) {
                session.execute("INSERT INTO t VALUES ('marker')");
                assertThatThrownBy(session::commit).isInstanceOf(SqlFailure.class);
            }
            assertThat(database.count("t")).isEqualTo(1);
        }
    }
}
