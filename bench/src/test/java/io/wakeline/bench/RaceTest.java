package io.wakeline.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wakeline.testkit.PostgresDatabase;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the method at a tiny size, with a second peer in Wakeline's place. */
class RaceTest {
    private static final Servers SERVERS = Servers.start();

    @AfterAll
    static void stopServers() {
        SERVERS.close();
    }

    static List<Workload> workloads() {
        return List.of(new CopyWorkload(1000), new OltpWorkload(1, 100), new BulkWorkload(1000));
    }

    @ParameterizedTest
    @MethodSource("workloads")
    void everyPeerFinishesItsWorkloadAndContestantsTakeTurnsToGoFirst(Workload workload) {
        Result result = new Race(SERVERS, workload::peer, line -> {}).run(workload, 2);

        assertThat(result.runs()).extracting(Result.Run::peerFirst).containsExactly(true, false);
        assertThat(SERVERS.source().maintenanceDatabase().count("pg_replication_slots"))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE pgbench_accounts SET abalance = 1 WHERE aid = 7",
                "ALTER TABLE pgbench_accounts DROP CONSTRAINT pgbench_accounts_pkey"
            })
    void aWrongValueOrAMissingKeyFailsTheBenchmark(String damage) {
        Workload workload = new CopyWorkload(1000);
        Race race = new Race(
                SERVERS,
                (source, destination) -> new Careless(workload.peer(source, destination), destination, damage),
                line -> {});

        assertThatThrownBy(() -> race.run(workload, 1)).hasMessageContaining("Wakeline differs from the source");
    }

    private record Careless(Contestant honest, PostgresDatabase destination, String damage) implements Contestant {
        @Override
        public void baseline() {
            honest.baseline();
        }

        @Override
        public Timing run() {
            Timing timing = honest.run();
            destination.execute(damage);
            return timing;
        }

        @Override
        public void close() {
            honest.close();
        }
    }
}
