package dev.ladle.worker.db;

import dev.ladle.core.data.Column;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What JDBC's metadata tells, for dialects that know no better way. Its searches take patterns, so each result is checked. */
final class Metadata {
    private static final int NANOSECOND_DIGITS = 9;

    private Metadata() {}

    @FunctionalInterface
    private interface Search {
        ResultSet run(DatabaseMetaData metadata) throws SQLException;
    }

    @FunctionalInterface
    private interface Reader<T> {
        Optional<T> read(ResultSet row) throws SQLException;
    }

    static List<String> primaryKey(Session session, TableName table) {
        return list(
                        session,
                        metadata -> metadata.getPrimaryKeys(null, schema(session, table.schema()), table.name()),
                        row -> Optional.of(Map.entry(row.getInt("KEY_SEQ"), row.getString("COLUMN_NAME"))))
                .stream()
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    static Set<String> generatedColumns(Session session, TableName table) {
        return Set.copyOf(list(
                session,
                metadata -> metadata.getColumns(null, schema(session, table.schema()), table.name(), "%"),
                row -> table.name().equals(row.getString("TABLE_NAME"))
                                && "YES".equals(row.getString("IS_GENERATEDCOLUMN"))
                        ? Optional.of(row.getString("COLUMN_NAME"))
                        : Optional.empty()));
    }

    static List<String> catalogs(Session session) {
        return list(session, DatabaseMetaData::getCatalogs, row -> Optional.of(row.getString(1)));
    }

    static List<String> tables(Session session, Optional<String> named) {
        String schema = schema(session, named);
        return list(
                session,
                metadata -> metadata.getTables(null, schema, "%", new String[] {"TABLE"}),
                row -> schema == null || schema.equals(row.getString("TABLE_SCHEM"))
                        ? Optional.of(row.getString("TABLE_NAME"))
                        : Optional.empty());
    }

    static List<Field> parameters(Session session, String procedure, ZoneId zone) {
        String typed = session.call(connection -> connection.getMetaData().storesUpperCaseIdentifiers())
                ? procedure.toUpperCase(Locale.ROOT)
                : procedure;
        String name = typed.substring(typed.indexOf('.') + 1);
        Optional<String> qualifier = Optional.of(typed.split("\\.")[0]).filter(any -> typed.contains("."));
        return list(
                session,
                metadata -> metadata.supportsSchemasInProcedureCalls()
                        ? metadata.getProcedureColumns(null, schema(session, qualifier), name, "%")
                        : metadata.getProcedureColumns(
                                qualifier.orElse(session.connection().getCatalog()), null, name, "%"),
                row -> {
                    int kind = row.getInt("COLUMN_TYPE");
                    if (!name.equalsIgnoreCase(row.getString("PROCEDURE_NAME"))
                            || (kind != DatabaseMetaData.procedureColumnIn
                                    && kind != DatabaseMetaData.procedureColumnInOut)) {
                        return Optional.empty();
                    }
                    return Optional.of(Field.plain(
                            new Column(
                                    row.getString("COLUMN_NAME"),
                                    Columns.typeOf(row.getInt("DATA_TYPE")),
                                    "",
                                    0,
                                    NANOSECOND_DIGITS,
                                    true,
                                    zone.getId()),
                            "?"));
                });
    }

    private static @Nullable String schema(Session session, Optional<String> named) {
        return named.or(() -> session.call(connection -> Optional.ofNullable(connection.getSchema())))
                .orElse(null);
    }

    private static <T> List<T> list(Session session, Search search, Reader<T> reader) {
        return session.call(connection -> {
            List<T> found = new ArrayList<>();
            try (ResultSet rows = search.run(connection.getMetaData())) {
                while (rows.next()) {
                    reader.read(rows).ifPresent(found::add);
                }
            }
            return found;
        });
    }
}
