package io.wakeline.connector.jdbc;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.net.SocketFactory;
import jdk.net.ExtendedSocketOptions;
import org.jspecify.annotations.Nullable;

/**
 * Gives Wakeline a hold on a driver's socket, beneath any TLS. That allows two things which the driver does not:
 * breaking a connection at any moment, logging in included, and waiting for data with a timeout without the risk of
 * timing out in the middle of a message.
 */
public final class Sockets extends SocketFactory {
    /** The driver makes this factory by its class name, so the line is handed over through the dialling thread. */
    private static final ThreadLocal<Line> DIALLING = new ThreadLocal<>();

    private final Line line = requireNonNull(DIALLING.get());

    @Override
    public Socket createSocket() throws IOException {
        return line.newSocket();
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        throw unconnectedOnly();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
        throw unconnectedOnly();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        throw unconnectedOnly();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
        throw unconnectedOnly();
    }

    private static IOException unconnectedOnly() {
        return new IOException("the driver is expected to connect its sockets itself");
    }

    @FunctionalInterface
    public interface Dial {
        @Nullable
        Connection connect() throws SQLException;
    }

    /** The socket of one connection. */
    public static final class Line {
        private static final Logger LOG = Logger.getLogger(Line.class.getName());

        private volatile @Nullable WatchedSocket socket;
        private volatile boolean cut;

        public Connection dial(Dial dial) throws SQLException {
            DIALLING.set(this);
            try {
                return requireNonNull(dial.connect());
            } finally {
                DIALLING.remove();
            }
        }

        private Socket newSocket() throws IOException {
            WatchedSocket made = new WatchedSocket();
            if (made.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
                made.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 30);
                made.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, 10);
                made.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, 3);
            }
            socket = made;
            if (cut) {
                made.close();
            }
            return made;
        }

        /** How much has arrived and is unread. */
        public int waitingBytes() throws IOException {
            return requireNonNull(socket).waitingBytes();
        }

        /** Waits until a read would not block, and tells whether that happened in time. */
        public boolean awaitData(int millis) throws IOException {
            return requireNonNull(socket).awaitData(millis);
        }

        /** The reading thread runs the action whenever it is about to wait for the server. */
        public void beforeWaiting(Runnable action) {
            requireNonNull(socket).beforeWaiting = action;
        }

        /** Breaks the connection from any thread. */
        public void cut() {
            cut = true;
            Socket current = socket;
            try {
                if (current != null) {
                    current.close();
                }
            } catch (IOException e) {
                LOG.log(Level.FINE, "the socket was already broken", e);
            }
        }

        public void hangUp(Connection connection) {
            try {
                connection.close();
            } catch (SQLException e) {
                LOG.log(Level.FINE, "the connection was already broken", e);
            }
            cut();
        }
    }

    private static final class WatchedSocket extends Socket {
        private @Nullable BufferedInputStream input;
        private @Nullable Runnable beforeWaiting;

        @Override
        public InputStream getInputStream() throws IOException {
            if (input == null) {
                input = new BufferedInputStream(watched(super.getInputStream()), 128 * 1024) {
                    /** Never asks the operating system, so that the caller can choose when to read from it. */
                    @Override
                    public synchronized int available() {
                        return count - pos;
                    }
                };
            }
            return input;
        }

        private InputStream watched(InputStream raw) {
            return new FilterInputStream(raw) {
                @Override
                public int read(byte[] to, int offset, int length) throws IOException {
                    if (beforeWaiting != null && raw.available() == 0) {
                        beforeWaiting.run();
                    }
                    return raw.read(to, offset, length);
                }
            };
        }

        int waitingBytes() throws IOException {
            return getInputStream().available() + super.getInputStream().available();
        }

        boolean awaitData(int millis) throws IOException {
            InputStream in = getInputStream();
            setSoTimeout(millis);
            try {
                in.mark(1);
                in.read();
                in.reset();
                return true;
            } catch (SocketTimeoutException e) {
                return false;
            } finally {
                setSoTimeout(0);
            }
        }
    }
}
