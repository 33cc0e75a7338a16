/** Where rows end up. A target stages files, publishes them all or not at all, and recovers from a crash. */
@NullMarked
package dev.ladle.worker.target;

import org.jspecify.annotations.NullMarked;
