/** The commands. */
@NullMarked
package dev.ladle.cli;

import org.jspecify.annotations.NullMarked;
