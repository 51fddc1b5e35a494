package io.wakeline.app.mysql;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Stands before a test's server, answers one statement with a request for a local file, and notes what comes back. */
final class FileRequester implements AutoCloseable {
    private static final int FILE_REQUEST = 0xfb;

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<String> answers = new CopyOnWriteArrayList<>();
    private final String statement;
    private final Path file;

    FileRequester(int serverPort, String statement, Path file) throws IOException {
        this.statement = statement;
        this.file = file;
        untilClosed(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket server = new Socket(listener.getInetAddress(), serverPort);
                untilClosed(() -> server.getInputStream().transferTo(client.getOutputStream()));
                untilClosed(() -> relay(client, server));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    /** All that a client sent after each request. */
    List<String> answers() {
        return answers;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdown();
    }

    /** The work ends by an exception when its socket closes. */
    private Future<?> untilClosed(Callable<?> work) {
        return threads.submit(work);
    }

    private Void relay(Socket client, Socket server) throws IOException {
        try (client;
                server) {
            DataInputStream in = new DataInputStream(client.getInputStream());
            String packet = read(in);
            for (; !packet.contains(statement); packet = read(in)) {
                server.getOutputStream().write(packet.getBytes(ISO_8859_1));
            }
            byte[] name = file.toString().getBytes(ISO_8859_1);
            OutputStream out = client.getOutputStream();
            out.write(
                    new byte[] {(byte) (name.length + 1), (byte) ((name.length + 1) >> 8), 0, 1, (byte) FILE_REQUEST});
            out.write(name);
            StringBuilder answer = new StringBuilder();
            try {
                for (packet = read(in); packet.length() > Integer.BYTES; packet = read(in)) {
                    answer.append(packet);
                }
            } finally {
                answers.add(answer.toString());
            }
            return null;
        }
    }

    /** A packet with its header. */
    private static String read(DataInputStream in) throws IOException {
        byte[] header = new byte[Integer.BYTES];
        in.readFully(header);
        int length = (header[0] & 0xff) | (header[1] & 0xff) << 8 | (header[2] & 0xff) << 16;
        return new String(header, ISO_8859_1) + new String(in.readNBytes(length), ISO_8859_1);
    }
}
