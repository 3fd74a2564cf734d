import { readFileSync } from "node:fs";
import { Option } from "clipanion";
import { encodeLine } from "../../../core/agents/json-lines.ts";
import type { HostSpec } from "../../../core/agents/launch.ts";
import { openHost } from "../../../core/agents/rpc/host.ts";
import { onDisk } from "../../../core/agents/serve/live-agent.ts";
import { failureOf } from "../../../core/agents/serve/server.ts";
import { describeEvent } from "../../../core/agents/transcript.ts";
import { AgentsCommand } from "../../agents/agent-command.ts";
import { SpecfloCommand } from "../../command.ts";
import { printable, STDERR, STDIN, STDOUT, writeRaw } from "../../output.ts";

/** What `agent start` runs: the spec comes on stdin, the verdict goes to stdout and the transcript to stderr. */
export default class AgentHost extends SpecfloCommand {
  static override usageExitCode = AgentsCommand.usageExitCode;

  /** Only so that `ps` tells the hosts apart. */
  name = Option.String();

  async execute(): Promise<number> {
    try {
      const spec: HostSpec = JSON.parse(readFileSync(STDIN, "utf8"));
      const { stopped } = await openHost(spec, (event) => {
        const entry = describeEvent(event);
        if (entry) onDisk(() => writeRaw(STDERR, `${printable(entry)}\n`));
      });
      writeRaw(STDOUT, encodeLine({ success: true }));
      await stopped;
      return 0;
    } catch (error) {
      writeRaw(STDOUT, encodeLine(failureOf(error)));
      return 1;
    }
  }
}
