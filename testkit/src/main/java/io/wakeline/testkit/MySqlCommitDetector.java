package io.wakeline.testkit;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Reads the client's half of MySQL's protocol, without TLS or compression. */
final class MySqlCommitDetector implements CommitDetector {
    /** A query command. MySQL puts a count of attributes before the text, if the client has asked for them. */
    private static final Pattern COMMIT = Pattern.compile("(?is)\\x03(\\x00\\x01)?(.*;)?\\s*COMMIT\\s*;?");

    private static final int HEADER_BYTES = 4;

    private final byte[] header = new byte[HEADER_BYTES];
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private int headerBytes;
    private int missing;

    @Override
    public boolean completesCommit(byte[] bytes, int length) {
        boolean commit = false;
        int offset = 0;
        while (offset < length) {
            if (headerBytes < HEADER_BYTES) {
                header[headerBytes++] = bytes[offset++];
                if (headerBytes < HEADER_BYTES) {
                    continue;
                }
                missing = (header[0] & 0xff) | (header[1] & 0xff) << 8 | (header[2] & 0xff) << 16;
            }
            int taken = Math.min(missing, length - offset);
            // Only the first packet of an exchange is a command.
            if (header[3] == 0) {
                body.write(bytes, offset, taken);
            }
            offset += taken;
            missing -= taken;
            if (missing == 0) {
                commit |= COMMIT.matcher(body.toString(StandardCharsets.ISO_8859_1))
                        .matches();
                body.reset();
                headerBytes = 0;
            }
        }
        return commit;
    }
}
