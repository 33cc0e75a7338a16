/** The dashboard: pages rendered on the server, which load nothing from outside. */
@NullMarked
package dev.ladle.web;

import org.jspecify.annotations.NullMarked;
