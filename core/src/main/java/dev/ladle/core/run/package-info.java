/** What a run reports of itself. The worker produces these and the metastore keeps them. */
@NullMarked
package dev.ladle.core.run;

import org.jspecify.annotations.NullMarked;
