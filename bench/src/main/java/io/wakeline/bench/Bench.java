package io.wakeline.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The benchmark's command line. Each run is reported on standard error, and the result on standard output. */
@Command(
        name = "./dev bench",
        description = "Times Wakeline beside its peers, between two private PostgreSQL servers.",
        sortOptions = false,
        showDefaultValues = true,
        usageHelpWidth = 110)
public final class Bench implements Callable<Integer> {
    @Option(
            names = "--workloads",
            split = ",",
            paramLabel = "NAME",
            showDefaultValue = CommandLine.Help.Visibility.NEVER,
            description = "Which to run: copy, oltp, bulk. All by default.")
    List<String> names = new ArrayList<>();

    @Option(names = "--runs", paramLabel = "N", description = "Runs of each workload; the median counts.")
    int runs = 3;

    @Option(
            names = "--scale",
            paramLabel = "FACTOR",
            description = "Multiplies every size. The targets hold at 1: below it, start-up time takes over.")
    double scale = 1;

    @Option(names = "--java-opts", paramLabel = "OPTIONS", description = "Wakeline's JAVA_OPTS.")
    String javaOptions = "-Xmx256m";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this text.")
    boolean help;

    @Spec
    CommandSpec spec;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench()).execute(arguments));
    }

    @Override
    public Integer call() {
        if (runs < 1 || !(scale > 0)) {
            throw new ParameterException(spec.commandLine(), "--runs and --scale must be greater than 0.");
        }
        List<Workload> workloads = chosenWorkloads();
        try {
            System.out.print(measure(workloads));
            return 0;
        } catch (AssertionError failure) {
            System.err.println("The benchmark failed. " + failure.getMessage());
            return 1;
        }
    }

    private String measure(List<Workload> workloads) {
        String version = WakelineSync.version();
        try (Servers servers = Servers.start()) {
            Race race = new Race(
                    servers,
                    (source, destination) -> new WakelineSync(source, destination, javaOptions),
                    System.err::println);
            List<Result> results = new ArrayList<>();
            for (Workload workload : workloads) {
                results.add(race.run(workload, runs));
            }
            return Report.table(results) + "\n" + Report.conditions(runs, version, javaOptions, servers);
        }
    }

    private List<Workload> chosenWorkloads() {
        List<Workload> all = List.of(
                new CopyWorkload(scaled(5_000_000)),
                new OltpWorkload(scaled(10), scaled(100_000)),
                new BulkWorkload(scaled(1_000_000)));
        List<String> known = all.stream().map(Workload::name).toList();
        for (String name : names) {
            if (!known.contains(name)) {
                throw new ParameterException(
                        spec.commandLine(), "There is no workload '" + name + "'. Choose from " + known + ".");
            }
        }
        return all.stream()
                .filter(workload -> names.isEmpty() || names.contains(workload.name()))
                .toList();
    }

    private long scaled(long size) {
        return Math.max(1, Math.round(size * scale));
    }
}
