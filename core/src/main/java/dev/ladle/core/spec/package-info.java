/** The option table. Each record declares a group of options and holds their checked values. */
@NullMarked
package dev.ladle.core.spec;

import org.jspecify.annotations.NullMarked;
