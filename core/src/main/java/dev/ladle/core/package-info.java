/** Errors and the surroundings of a process, which every module shares. */
@NullMarked
package dev.ladle.core;

import org.jspecify.annotations.NullMarked;
