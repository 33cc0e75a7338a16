package dev.ladle.worker.merge;

import dev.ladle.core.LadleException;
import dev.ladle.core.data.Column;
import dev.ladle.core.data.ColumnType;
import dev.ladle.core.data.Encoding;
import dev.ladle.core.data.FileFormat;
import dev.ladle.core.data.Layout;
import dev.ladle.core.option.ValueType;
import dev.ladle.worker.format.Projection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Compares the columns that a target holds with those that are to join them. Columns match by name. */
public final class Drift {
    private static final List<ColumnType> WIDENING = List.of(
            ColumnType.BOOLEAN,
            ColumnType.FLAG,
            ColumnType.INT,
            ColumnType.LONG,
            ColumnType.UNSIGNED_LONG,
            ColumnType.DECIMAL);
    private static final String CURE =
            "To go on, import the table afresh into a new directory; or keep the old columns with --columns, --query or --map-column-java.";

    private Drift() {}

    /**
     * The places of the incoming columns in the order to write them: the target's own, and then any that were added.
     * Throws at any change but an added column or a wider type, and tells {@code log} of those.
     */
    public static List<Integer> reconcile(Layout held, Layout incoming, Consumer<String> log) {
        if (held.format() != incoming.format()
                || (held.format() == FileFormat.TEXT && !held.text().equals(incoming.text()))) {
            throw LadleException.failed(
                    "The target holds files of another format or layout than the new ones.",
                    "Use the format and delimiter flags that it was written with, or a new directory.");
        }
        List<Integer> order = new ArrayList<>();
        for (Layout.Slot before : held.slots()) {
            int index = Projection.indexOf(before.column().name(), incoming);
            if (index == Projection.ABSENT) {
                throw LadleException.failed(
                        "The column %s is in the target, but no longer among the new rows."
                                .formatted(before.column().name()),
                        CURE);
            }
            Layout.Slot after = incoming.slots().get(index);
            boolean fromManifest = !held.className().isEmpty();
            boolean same = fromManifest
                    ? describe(before.column()).equals(describe(after.column()))
                            && before.encoding() == after.encoding()
                    : before.encoding() == after.encoding();
            if (!same && !widens(before, after)) {
                throw LadleException.failed(
                        "The column %s was %s and is now %s, which may not hold the old values."
                                .formatted(before.column().name(), describe(before), describe(after)),
                        CURE);
            }
            if (!same) {
                log.accept("Schema change: the column %s was widened from %s to %s."
                        .formatted(before.column().name(), describe(before.column()), describe(after.column())));
            }
            order.add(index);
        }
        for (int i = 0; i < incoming.slots().size(); i++) {
            if (!order.contains(i)) {
                log.accept("Schema change: the column %s was added. It comes last, and is NULL in the old rows."
                        .formatted(incoming.columns().get(i).name()));
                order.add(i);
            }
        }
        return order;
    }

    private static boolean widens(Layout.Slot was, Layout.Slot is) {
        Column before = was.column();
        Column after = is.column();
        if (after.type() == ColumnType.DECIMAL && WIDENING.contains(before.type())) {
            boolean bounded = before.type() != ColumnType.DECIMAL || before.precision() > 0;
            boolean holdsMore = after.precision() == 0
                    || (bounded
                            && after.scale() >= before.scale()
                            && after.precision() - after.scale() >= before.precision() - before.scale());
            return holdsMore && !describe(before).equals(describe(after));
        }
        if (before.type() == after.type()) {
            return after.scale() > before.scale() && was.encoding() == is.encoding();
        }
        return (before.type() == ColumnType.FLOAT && after.type() == ColumnType.DOUBLE)
                || (WIDENING.contains(before.type())
                        && WIDENING.indexOf(after.type()) > WIDENING.indexOf(before.type()));
    }

    private static String describe(Layout.Slot slot) {
        return describe(slot.column())
                + (slot.encoding() == Encoding.STRING ? "" : " stored as " + ValueType.spell(slot.encoding()));
    }

    private static String describe(Column column) {
        String name = ValueType.spell(column.type());
        return switch (column.type()) {
            case DECIMAL ->
                column.precision() == 0 ? name : "%s(%d,%d)".formatted(name, column.precision(), column.scale());
            case TIME, TIMESTAMP, INSTANT -> "%s(%d)".formatted(name, column.scale());
            default -> name;
        };
    }
}
