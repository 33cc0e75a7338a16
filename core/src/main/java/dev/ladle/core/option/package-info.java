/** The machinery of the option table: an option is declared once, and flags and YAML both fill it. */
@NullMarked
package dev.ladle.core.option;

import org.jspecify.annotations.NullMarked;
