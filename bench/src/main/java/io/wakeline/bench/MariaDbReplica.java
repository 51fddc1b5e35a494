package io.wakeline.bench;

import io.wakeline.testkit.MySqlDatabase;
import io.wakeline.testkit.MySqlServer;
import io.wakeline.testkit.Session;
import java.util.List;

/**
 * MariaDB's own replication, with its one applier thread. It does not wait for the disk at each commit, since it can
 * fetch again what a crash undoes.
 *
 * @param loader makes the first copy, which replication cannot
 */
record MariaDbReplica(MySqlDatabase source, MySqlDatabase destination, Contestant loader) implements Contestant {
    static final String NAME = "MariaDB's own replica";

    @Override
    public void baseline() {
        loader.baseline();
        destination.execute(
                "SET GLOBAL replicate_rewrite_db = '" + source.name() + "->" + destination.name() + "'",
                ("CHANGE MASTER TO master_host = '%s', master_port = %d, master_user = '%s', master_password = '%s',"
                                + " master_use_gtid = no, master_log_file = '%s', master_log_pos = %s")
                        .formatted(
                                MySqlServer.HOST,
                                source.server().port(),
                                MySqlServer.USER,
                                MySqlServer.PASSWORD,
                                end().get(0),
                                end().get(1)));
    }

    @Override
    public Timing run() {
        String wait = "SELECT master_pos_wait('%s', %s)".formatted(end().get(0), end().get(1));
        try (Session session = destination.begin()) {
            session.execute("SET GLOBAL innodb_flush_log_at_trx_commit = 2");
            return Timing.of(() -> session.execute("START SLAVE", wait));
        }
    }

    @Override
    public void close() {
        destination.execute("STOP SLAVE", "RESET SLAVE ALL", "SET GLOBAL innodb_flush_log_at_trx_commit = 1");
        loader.close();
    }

    /** The file and offset at which the source's log ends. */
    private List<String> end() {
        return List.of(source.queryValue("SHOW MASTER STATUS").split("\\|", -1));
    }
}
