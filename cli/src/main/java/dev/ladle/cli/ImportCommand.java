package dev.ladle.cli;

import dev.ladle.core.run.Outcome;
import dev.ladle.core.run.RunIds;
import dev.ladle.core.spec.ImportSpec;
import dev.ladle.core.spec.Tool;
import dev.ladle.worker.Importer;
import dev.ladle.worker.Journal;
import dev.ladle.worker.plan.Position;
import dev.ladle.worker.run.RunContext;
import java.time.ZoneId;

/** {@code ladle import}. It opens no metastore. */
final class ImportCommand implements Command {
    @Override
    public Usage usage() {
        return Usage.of(Tool.IMPORT);
    }

    @Override
    public void run(Invocation invocation) {
        RunContext context = new RunContext(
                RunIds.next(),
                ZoneId.systemDefault(),
                invocation.environment(),
                invocation.terminal(),
                invocation.cancellation());
        Outcome outcome =
                new Importer(ImportSpec.from(invocation.settings()), context).run(Position.ONE_OFF, Journal.NONE);
        outcome.watermark()
                .ifPresent(next -> context.info(
                        "To go on from here, pass --last-value '%s', or let 'ladle job --create' keep track."
                                .formatted(next.lastValue())));
    }
}
