package dev.ladle.worker.batch;

import static java.util.Objects.requireNonNull;

import dev.ladle.core.LadleException;
import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import java.util.List;

/** A value that a format cannot hold. Whoever knows the file and the row turns this into a message. */
public final class UnwritableValue extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String cure;
    private final int cell;

    /** {@code reason} continues the phrase "the value in column X". */
    public UnwritableValue(String reason, String cure) {
        this(reason, cure, 0);
    }

    private UnwritableValue(String reason, String cure, int cell) {
        super(reason);
        this.cure = cure;
        this.cell = cell;
    }

    public int cell() {
        return cell;
    }

    public String cure() {
        return cure;
    }

    public UnwritableValue at(int cellOfBatch) {
        return new UnwritableValue(requireNonNull(getMessage()), cure, cellOfBatch);
    }

    /** Names the column and the row. A row's number means little to the database, so its first value is given too. */
    public LadleException explain(Batch batch, List<Column> columns, long rowsBefore, String file) {
        int row = cell / columns.size();
        int first = batch.cell(row, 0);
        String identity = batch.isNull(first)
                        || batch.length(first) > 60
                        || columns.get(0).type() == ColumnType.BINARY
                ? ""
                : " (%s = %s)"
                        .formatted(columns.get(0).name(), batch.text(first).replaceAll("\\p{Cntrl}", " "));
        return LadleException.failed(
                "In row %d of %s%s, the value of column %s %s."
                        .formatted(
                                rowsBefore + row + 1,
                                file,
                                identity,
                                columns.get(cell % columns.size()).name(),
                                getMessage()),
                cure);
    }
}
