package io.wakeline.app.matrix;

import io.wakeline.testkit.Database;
import io.wakeline.testkit.DuckDbDatabase;
import io.wakeline.testkit.MySqlFlavour;
import io.wakeline.testkit.MySqlServer;
import io.wakeline.testkit.PostgresServer;
import io.wakeline.testkit.SqliteDatabase;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** The makes of database that the matrix pairs. */
enum Make {
    POSTGRESQL,
    MARIADB,
    MYSQL,
    SQLITE,
    DUCKDB;

    static Stream<Arguments> pairs() {
        return Stream.of(values()).flatMap(from -> Stream.of(values()).map(to -> Arguments.of(from, to)));
    }

    Database create() {
        return switch (this) {
            case POSTGRESQL -> PostgresServer.createIsolatedDatabase();
            case MARIADB -> MySqlServer.shared(MySqlFlavour.MARIADB).createDatabase();
            case MYSQL -> MySqlServer.shared(MySqlFlavour.MYSQL).createDatabase();
            case SQLITE -> SqliteDatabase.create();
            case DUCKDB -> DuckDbDatabase.create();
        };
    }
}
