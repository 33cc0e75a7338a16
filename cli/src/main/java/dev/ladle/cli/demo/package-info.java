/** {@code ladle demo}: a sample shop, with jobs that import it. */
@NullMarked
package dev.ladle.cli.demo;

import org.jspecify.annotations.NullMarked;
