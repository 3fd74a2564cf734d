import { statSync } from "node:fs";
import { Option } from "clipanion";
import { agentError, unknownAgent } from "../../../core/agents/failures.ts";
import { decodeLine, lineSplitter } from "../../../core/agents/json-lines.ts";
import { tryConnect } from "../../../core/agents/local.ts";
import { agentPaths } from "../../../core/agents/paths.ts";
import type { AgentEvent } from "../../../core/agents/protocol.ts";
import { readLeasedLog, readLog } from "../../../core/agents/read-log.ts";
import { describeEvent } from "../../../core/agents/transcript.ts";
import { AgentCommand, leaseTokenOption } from "../../agents/agent-command.ts";
import { leasedClient } from "../../agents/leased-client.ts";
import { SpecfloCommand } from "../../command.ts";
import { print, STDERR, STDOUT, writeRaw } from "../../output.ts";

/** How much of the past `--follow` shows before what is new. */
const FOLLOW_BYTES = 1024 * 1024;

export default class AgentLog extends SpecfloCommand {
  static override usageExitCode = AgentCommand.usageExitCode;
  static override errorLabel = AgentCommand.errorLabel;
  static override usage = SpecfloCommand.Usage({
    category: "Agents",
    description: "Print an agent's event log, one JSON object a line",
    examples: [["Watch a run as it goes", "$0 agent log builder --follow --readable"]],
  });

  name = Option.String({ name: "name" });
  leaseToken = leaseTokenOption();
  json = Option.Boolean("--json", false, { description: "Print JSON lines, which is the default" });
  follow = Option.Boolean("--follow", false, { description: "Keep printing until the agent ends" });
  readable = Option.Boolean("--readable", false, { description: "Print a transcript for people instead" });

  async execute(): Promise<number> {
    if (this.json && this.readable) throw agentError("usage", "give --json or --readable, not both.");
    const leased = await leasedClient(this.name, this.context.cwd, this.leaseToken);
    const write = this.readable ? transcriptWriter() : (chunk: Uint8Array) => writeRaw(STDOUT, chunk);
    for await (const chunk of leased ? readLeasedLog(leased, this.follow) : await this.ownLog())
      if (!write(chunk)) break;
    return 0;
  }

  private async ownLog(): Promise<AsyncGenerator<Uint8Array>> {
    const paths = agentPaths(this.name);
    const size = statSync(paths.events, { throwIfNoEntry: false })?.size;
    if (size === undefined) throw unknownAgent(this.name);
    const from = this.follow ? Math.max(0, size - FOLLOW_BYTES) : 0;
    if (from > 0) print(STDERR, "note: beginning in the log's last MiB; without --follow it is printed whole.");
    const followUntil = this.follow ? (await tryConnect(paths))?.closed : undefined;
    return readLog(paths.events, { from, followUntil });
  }
}

/** Like `writeRaw`, the function that it returns gives false once the reader has gone. */
function transcriptWriter(): (chunk: Uint8Array) => boolean {
  let wanted = true;
  const show = (line: string): void => {
    const event = decodeLine(line) as AgentEvent | null;
    wanted &&= print(STDOUT, (event && describeEvent(event)) ?? "");
  };
  const feed = lineSplitter(show, () => {});
  return (chunk) => {
    feed(chunk);
    return wanted;
  };
}
