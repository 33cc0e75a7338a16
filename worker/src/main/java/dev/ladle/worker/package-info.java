/** Runs a tool from start to end. This package is what the server and the command line call. */
@NullMarked
package dev.ladle.worker;

import org.jspecify.annotations.NullMarked;
