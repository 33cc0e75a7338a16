/** The REST API, and the gate in front of everything that the server serves. */
@NullMarked
package dev.ladle.server.http;

import org.jspecify.annotations.NullMarked;
