import { Option } from "clipanion";
import { agentError } from "../../../core/agents/failures.ts";
import { agentPaths } from "../../../core/agents/paths.ts";
import { autoConfirmPatterns, launchFromFlags, startTimeoutMs } from "../../../core/agents/settings.ts";
import { startAgent } from "../../../core/agents/start.ts";
import { EXTENSION_SOURCE } from "../../../core/harnesses/extension-source.ts";
import { disownName } from "../../../core/pool/client/held.ts";
import { CONFIG_KEYS } from "../../../core/workspace/config-keys.ts";
import { AgentsCommand } from "../../agents/agent-command.ts";
import type { Report } from "../../command.ts";
import { print, STDERR } from "../../output.ts";

export default class AgentStart extends AgentsCommand {
  static override usage = AgentsCommand.Usage({
    category: "Agents",
    description: "Start a pi agent that outlives this terminal",
    examples: [
      ["Start a headless agent here", "$0 agent start builder"],
      ["Start one that a person can type into", "$0 agent start pair --transport tui --cwd ../api"],
    ],
  });

  name = Option.String({ name: "name" });
  transport = Option.String("--transport", { description: "Headless, or pi in a pane (default: agent_transport)" });
  cwd = Option.String("--cwd", { description: "The directory that the agent works in (default: here)" });
  piCmd = Option.String("--pi-cmd", { description: "The command that runs pi, with any flags (default: pi)" });
  workspaceId = Option.String("--workspace", { description: "The herdr workspace id or tmux session for its pane" });
  noHerdr = Option.Boolean("--no-herdr", false, { description: "Open no pane, in herdr or tmux" });
  noAutoAnswer = Option.Boolean("--no-auto-answer", false, { description: "Leave an rpc agent's dialogs unanswered" });

  async report(): Promise<Report> {
    const config = this.workspaceIfAny()?.config;
    const { parse, fallback, accepts } = CONFIG_KEYS.agent_transport;
    const transport = parse(this.transport ?? config?.agent_transport ?? fallback);
    if (!transport) throw agentError("usage", `--transport takes ${accepts}.`);
    const label = process.env.SPECFLO_AGENT_SPACE || (config?.agent_space ?? CONFIG_KEYS.agent_space.fallback);
    const view = await startAgent({
      tuiExtension: transport === "tui" ? EXTENSION_SOURCE : undefined,
      paths: agentPaths(this.name),
      launch: launchFromFlags(transport, this.piCmd, this.cwd),
      place: this.noHerdr ? null : { workspace: this.workspaceId, label },
      autoConfirm: this.noAutoAnswer ? null : autoConfirmPatterns(),
      startTimeoutMs: startTimeoutMs(),
    });
    disownName(this.context.cwd, this.name);
    const pane = view.status?.pane;
    if (!pane)
      print(
        STDERR,
        `warning: headless, with no herdr or tmux pane. Watch it with \`specflo agent log ${this.name} --follow\`.`,
      );
    const where = pane ? `, ${pane.backend} pane ${pane.id} in ${pane.workspace}` : "";
    return { json: view, text: `Started ${this.name} (${transport}${where}) in ${view.status?.cwd}.` };
  }
}
