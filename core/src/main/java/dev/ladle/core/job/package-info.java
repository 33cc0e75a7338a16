/** Saved jobs: their definition, schedule and YAML form. */
@NullMarked
package dev.ladle.core.job;

import org.jspecify.annotations.NullMarked;
