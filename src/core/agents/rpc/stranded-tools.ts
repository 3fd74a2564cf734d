import { readFileSync } from "node:fs";
import { killGroup } from "../../workspace/child-process.ts";
import { listFolder } from "../../workspace/files.ts";
import { finishedMessage } from "../messages.ts";
import type { AgentEvent } from "../protocol.ts";

/** In pi's environment, and so in that of all that it starts. */
export const MARK_VARIABLE = "SPECFLO_AGENT_MARK";
/** The unit of the times in /proc. */
const TICK_MS = 10;

/**
 * pi runs each command in a session of its own and ends it at its exit, which a pi that is killed cannot do. This finds
 * such commands in /proc, so on Linux only. What an earlier turn left in the background, such as a server, is spared.
 */
export class StrandedTools {
  readonly mark: string = crypto.randomUUID();
  private readonly open = new Set<unknown>();
  /** By pi's clock, since its events may be read well after a command has started. */
  private turnBegan = 0;

  observe(event: AgentEvent): void {
    const message = finishedMessage(event);
    if (message?.role === "assistant") this.turnBegan = message.timestamp ?? Date.now();
    if (event.type === "tool_execution_start") this.open.add(event.toolCallId);
    if (event.type === "tool_execution_end") this.open.delete(event.toolCallId);
  }

  /** For when pi has exited. */
  kill(): void {
    if (this.open.size === 0 || process.platform !== "linux") return;
    for (const [group, members] of Map.groupBy(processesWith(this.mark), ({ group }) => group)) {
      if (members.every(({ startedAt }) => startedAt >= this.turnBegan)) killGroup(group, "SIGKILL");
    }
  }
}

/** `startedAt` is up to two ticks early, and never late. */
function processesWith(mark: string): { group: number; startedAt: number }[] {
  const bootedAt = Date.now() - Number.parseFloat(readProc("uptime")) * 1000 - TICK_MS;
  return listFolder("/proc").flatMap(({ name: pid }) => {
    if (!/^\d+$/.test(pid) || !readProc(`${pid}/environ`).includes(`${MARK_VARIABLE}=${mark}`)) return [];
    const stat = readProc(`${pid}/stat`);
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const group = Number(fields[2]);
    return group > 1 ? { group, startedAt: bootedAt + Number(fields[19]) * TICK_MS } : [];
  });
}

/** Empty if the process has gone, or is another user's. */
function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "latin1");
  } catch {
    return "";
  }
}
