import { LATE, within } from "../deadline.ts";
import { agentError, nameTaken } from "../failures.ts";
import type { HostSpec } from "../launch.ts";
import { showInPane } from "../panes/show.ts";
import { type EventListener, LiveAgent } from "../serve/live-agent.ts";
import { claimSocket } from "../serve/server.ts";
import { AgentVerbs } from "../serve/verbs.ts";
import { LeaseGate } from "./lease-gate.ts";
import { RpcDriver } from "./rpc-driver.ts";

export interface Host {
  /** Resolves once the agent has been stopped, by a request or a signal. */
  readonly stopped: Promise<void>;
}

/** Takes the agent's name, starts its pi and serves it. Returns once pi takes commands; a failure leaves only logs. */
export async function openHost(spec: HostSpec, onEvent: EventListener): Promise<Host> {
  const { paths, pane, launch } = spec;
  const server = await claimSocket(paths);
  if (!server) throw nameTaken(paths.name);
  const cwd = launch.workingDirectory ?? launch.cwd;
  const agent = new LiveAgent({ paths, pane, cwd, transport: "rpc", ownership: "managed" });
  agent.listeners.add(onEvent);
  const releasePane = showInPane(agent);
  const stopped = Promise.withResolvers<void>();
  let driver: RpcDriver | undefined;
  let ending: Promise<void> | undefined;

  const end = async (record: "keep" | "remove"): Promise<void> => {
    const inFlight = agent.state === "working" || agent.state === "needs-attention";
    agent.emit({ type: "host_stop_requested" });
    agent.update({ ending: "was stopped" });
    if (inFlight) await driver?.abort();
    await driver?.pi.terminate(() => agent.emit({ type: "host_escalated_kill" }));
    await releasePane();
    agent.close(record);
    server.close();
    // One turn of the loop, for the responses to be written.
    setTimeout(stopped.resolve);
  };
  const stop = async (): Promise<{ detached: false }> => {
    ending ??= end("keep");
    await ending;
    return { detached: false };
  };
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, stop);

  try {
    driver = new RpcDriver(agent, spec, stop);
    const verbs = new AgentVerbs(agent, driver);
    const gate = new LeaseGate(agent, verbs.handle.bind(verbs), driver.abort.bind(driver), spec.lease);
    server.serve((frame, peer) => gate.handle(frame, peer));
    await checkReady(driver, spec);
  } catch (error) {
    ending ??= end("remove");
    await ending;
    throw error;
  }
  agent.update({ life: "running" });
  return { stopped: stopped.promise };
}

async function checkReady(driver: RpcDriver, { startTimeoutMs, paths }: HostSpec): Promise<void> {
  const ready = await within(startTimeoutMs, driver.ready());
  if (ready === LATE) {
    const advice = `Check that the command speaks pi's rpc mode; what it printed is in ${paths.events}.`;
    throw agentError("agent-timeout", `pi did not answer within ${startTimeoutMs / 1000} s. ${advice}`);
  }
  if (!ready) throw agentError("start-failed", `pi exited with code ${await driver.pi.exited} as it started.`);
}
