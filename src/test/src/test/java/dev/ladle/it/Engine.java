package dev.ladle.it;

import static java.util.Objects.requireNonNull;

/** The databases that the tests run against. bin/with-servers starts the real ones. */
enum Engine {
    MYSQL,
    MARIADB,
    POSTGRES,
    H2;

    boolean isMySql() {
        return this == MYSQL || this == MARIADB;
    }

    String url(String database) {
        return "jdbc:%s://%s/%s".formatted(isMySql() ? "mysql" : "postgresql", setting(name()), database);
    }

    /** A relation with the column n, which counts from 1 to at most a million. */
    String numbers(int count) {
        String thousand =
                "(WITH RECURSIVE r (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM r WHERE i < 999) SELECT i FROM r)";
        return switch (this) {
            case MYSQL, MARIADB ->
                "(SELECT a.i * 1000 + b.i + 1 AS n FROM %s a, %1$s b WHERE a.i * 1000 + b.i < %d AND a.i <= %d) numbers"
                        .formatted(thousand, count, count / 1000);
            case POSTGRES -> "generate_series(1::bigint, %d) numbers (n)".formatted(count);
            case H2 -> "SYSTEM_RANGE(1, %d) numbers (n)".formatted(count);
        };
    }

    static String setting(String name) {
        return requireNonNull(
                System.getenv("LADLE_TEST_" + name),
                "LADLE_TEST_" + name + " is not set. Run these tests with bin/test.");
    }
}
