package dev.ladle.worker.db.mysql;

import com.mysql.cj.NativeSession;
import com.mysql.cj.conf.PropertyKey;
import com.mysql.cj.exceptions.CJException;
import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.jdbc.exceptions.SQLExceptionsMapping;
import com.mysql.cj.protocol.a.NativeMessageBuilder;
import com.mysql.cj.protocol.a.NativePacketPayload;
import com.mysql.cj.protocol.a.NativeProtocol;
import dev.ladle.worker.batch.Batch;
import dev.ladle.worker.batch.RowSource;
import dev.ladle.worker.db.Session;
import dev.ladle.worker.db.SqlErrors;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * Rows taken from the packets of the driver's own connection. A result set makes several objects for each value, which
 * triples the cost of an import. The driver still does login, TLS, compression, framing and errors.
 */
final class PacketRows implements RowSource {
    private static final int NULL = 0xfb;
    private static final int END = 0xfe;
    private static final int ERROR = 0xff;
    /** A row that starts with the END byte has a first value of 16 MB or more, so a shorter packet is no row. */
    private static final int MAX_PACKET = 0xffffff;

    private final Session session;
    private final NativeProtocol protocol;
    private final int width;
    private NativePacketPayload packet = new NativePacketPayload(16 << 10);
    private boolean more = true;

    private PacketRows(Session session, NativeProtocol protocol, int width) {
        this.session = session;
        this.protocol = protocol;
        this.width = width;
    }

    static PacketRows open(Session session, Connection connection, String sql, int width) throws SQLException {
        NativeSession driver =
                (NativeSession) connection.unwrap(JdbcConnection.class).getSession();
        NativeProtocol protocol = driver.getProtocol();
        PacketRows rows = new PacketRows(session, protocol, width);
        try {
            String encoding = driver.getPropertySet()
                    .getStringProperty(PropertyKey.characterEncoding)
                    .getValue();
            NativeMessageBuilder messages =
                    new NativeMessageBuilder(protocol.getServerSession().supportsQueryAttributes());
            if (protocol.sendCommand(messages.buildComQuery(null, driver, sql, encoding), false, 0)
                    .isOKPacket()) {
                throw new SQLException("the statement returned no result");
            }
            for (int skipped = protocol.getServerSession().isEOFDeprecated() ? 0 : -1; skipped < width; skipped++) {
                rows.read(); // The definitions of the columns, which are known already.
            }
        } catch (CJException e) {
            throw SQLExceptionsMapping.translateException(e);
        }
        return rows;
    }

    @Override
    public boolean fill(Batch batch) {
        try {
            while (more && !batch.isFull()) {
                more = read() != END || packet.getPayloadLength() >= MAX_PACKET;
                if (more) {
                    addRow(batch.store(packet.getByteBuffer(), packet.getPayloadLength()), batch);
                }
            }
            return batch.rows() > 0;
        } catch (CJException e) {
            throw SqlErrors.reading(SQLExceptionsMapping.translateException(e));
        }
    }

    /** Reads the next packet and returns its first byte. */
    private int read() {
        packet = protocol.readMessage(packet);
        int first = packet.getByteBuffer()[0] & 0xff;
        if (first == ERROR) {
            protocol.checkErrorMessage(packet);
        }
        return first;
    }

    /** Each value is its length, in one byte or in a marker and 2, 3 or 8 more, and then its bytes. */
    private void addRow(int rowStart, Batch batch) {
        byte[] bytes = batch.bytes();
        int at = rowStart;
        for (int i = 0; i < width; i++) {
            int length = bytes[at++] & 0xff;
            if (length == NULL) {
                batch.addNull();
                continue;
            }
            if (length > NULL) {
                int size = length == END ? 8 : length - NULL + 1;
                length = 0;
                for (int shift = Math.min(size, 4) - 1; shift >= 0; shift--) {
                    length = length << 8 | (bytes[at + shift] & 0xff);
                }
                at += size;
            }
            batch.addSlice(at, length);
            at += length;
        }
    }

    @Override
    public void abort() {
        session.abort();
    }

    /** A connection in the middle of a result is of no further use. */
    @Override
    public void close() {
        if (more) {
            abort();
        }
    }
}
