package dev.ladle.worker.export;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** Carries chunks from parsers to connections in the order of the files. Parsers run only a little ahead, which bounds memory. */
final class Conveyor {
    private record Lane(Inputs.Piece piece, BlockingQueue<Optional<Chunk>> chunks) {}

    private final Queue<Lane> unparsed;
    private final Deque<Lane> undelivered;
    private final Semaphore ahead;

    Conveyor(List<Inputs.Piece> pieces, int parsers) {
        undelivered = new ArrayDeque<>(pieces.stream()
                .map(piece -> new Lane(piece, new ArrayBlockingQueue<>(1)))
                .toList());
        unparsed = new ConcurrentLinkedQueue<>(undelivered);
        ahead = new Semaphore(Math.min(parsers, 8));
    }

    /** Parses pieces until none is left. */
    boolean produce(Function<Inputs.Piece, Parser> parsers) throws InterruptedException {
        while (true) {
            ahead.acquire();
            Lane lane = unparsed.poll();
            if (lane == null) {
                ahead.release();
                return true;
            }
            parsers.apply(lane.piece()).run(chunk -> lane.chunks().put(Optional.of(chunk)));
            lane.chunks().put(Optional.empty());
        }
    }

    /** The next chunk; empty after the last. */
    synchronized Optional<Chunk> take() throws InterruptedException {
        while (!undelivered.isEmpty()) {
            Optional<Chunk> chunk = undelivered.getFirst().chunks().take();
            if (chunk.isPresent()) {
                return chunk;
            }
            undelivered.removeFirst();
            ahead.release();
        }
        return Optional.empty();
    }
}
