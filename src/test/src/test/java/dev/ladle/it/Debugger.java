package dev.ladle.it;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequestManager;
import java.util.List;
import java.util.Map;

/** Kills Ladle at an exact step, from outside, so that the product needs no hooks for it. */
final class Debugger {
    private Debugger() {}

    /** Runs a command, and kills it on its way into one of the methods for the given time. False if it ends before that. */
    static boolean killAt(Sandbox sandbox, int call, List<String> methods, Object... command) {
        ListeningConnector connector = Bootstrap.virtualMachineManager().listeningConnectors().stream()
                .filter(each -> each.transport().name().equals("dt_socket"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("localAddress").setValue("127.0.0.1");
        arguments.get("timeout").setValue("60000");
        try {
            String port = connector.startListening(arguments).replaceFirst(".*:", "");
            sandbox.setVariable("LADLE_JAVA_OPTS", "-agentlib:jdwp=transport=dt_socket,address=127.0.0.1:" + port);
            try (Launch launch = sandbox.ladle(command)) {
                boolean reached = runTo(connector.accept(arguments), call, methods);
                if (!reached) {
                    launch.exits(0);
                }
                return reached;
            } finally {
                sandbox.setVariable("LADLE_JAVA_OPTS", "");
                connector.stopListening(arguments);
            }
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean runTo(VirtualMachine machine, int call, List<String> methods) throws InterruptedException {
        EventRequestManager requests = machine.eventRequestManager();
        methods.stream()
                .map(method -> method.substring(0, method.lastIndexOf('.')))
                .distinct()
                .forEach(type -> {
                    ClassPrepareRequest request = requests.createClassPrepareRequest();
                    request.addClassFilter(type);
                    request.enable();
                });
        for (int calls = 0; ; ) {
            EventSet events = machine.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof ClassPrepareEvent loaded) {
                    loaded.referenceType().methods().stream()
                            .filter(method ->
                                    methods.contains(loaded.referenceType().name() + "." + method.name()))
                            .forEach(method -> requests.createBreakpointRequest(method.location())
                                    .enable());
                } else if (event instanceof VMDisconnectEvent
                        || (event instanceof BreakpointEvent && ++calls == call)) {
                    return event instanceof BreakpointEvent;
                }
            }
            events.resume();
        }
    }
}
