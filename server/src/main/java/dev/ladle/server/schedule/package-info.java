/** When jobs run. */
@NullMarked
package dev.ladle.server.schedule;

import org.jspecify.annotations.NullMarked;
