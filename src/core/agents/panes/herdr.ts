import * as t from "typanion";
import { shellQuote } from "../../workspace/child-process.ts";
import { agentError } from "../failures.ts";
import { decodeLine } from "../json-lines.ts";
import type { AgentState } from "../record.ts";
import type { Pane, PaneBackend } from "./backend.ts";
import { call, succeeds } from "./call.ts";

const STATES: Readonly<Partial<Record<AgentState, string>>> = {
  idle: "idle",
  working: "working",
  "needs-attention": "blocked",
};

const workspace = t.isPartial({ workspace_id: t.isString() });
const LISTED = t.isPartial({ workspaces: t.isArray(workspace) });
const CREATED = t.isPartial({ workspace });
const OPENED = t.isPartial({
  tab: t.isPartial({ tab_id: t.isString() }),
  root_pane: t.isPartial({ pane_id: t.isString() }),
});

async function ask<Result>(shape: t.StrictValidator<unknown, Result>, ...args: string[]): Promise<Result> {
  const result = decodeLine(await call("herdr", ...args))?.result;
  if (shape(result)) return result;
  throw agentError("pane-failed", `herdr ${args[0]} ${args[1]} gave an answer that specflo cannot read.`);
}

async function workspaceLabelled(label: string): Promise<string> {
  const found = (await ask(LISTED, "workspace", "list")).workspaces.find((known) => known.label === label);
  return (found ?? (await ask(CREATED, "workspace", "create", "--label", label, "--no-focus")).workspace).workspace_id;
}

let sequence = 0;

/** herdr drops a report whose number is not above the last from its source, even one from an earlier process. */
function reporter({ id }: Pane, name: string): string[] {
  sequence = Math.max(sequence + 1, Date.now() * 1000);
  return [id, "--source", "custom:specflo", "--agent", name, "--seq", String(sequence)];
}

export const herdr: PaneBackend = {
  available: () => succeeds(ask(LISTED, "workspace", "list")),
  async open(place, name, cwd) {
    const id = place.workspace ?? (await workspaceLabelled(place.label));
    const flags = ["--workspace", id, "--label", name, "--cwd", cwd, "--no-focus"];
    const { tab, root_pane } = await ask(OPENED, "tab", "create", ...flags);
    return { backend: "herdr", workspace: id, tab: tab.tab_id, id: root_pane.pane_id };
  },
  // herdr types this into the pane's shell.
  run: (pane, script) => call("herdr", "pane", "run", pane.id, `exec /bin/sh ${shellQuote(script)}`),
  report: (pane, name, state) =>
    call("herdr", "pane", "report-agent", ...reporter(pane, name), "--state", STATES[state] ?? "unknown"),
  release: (pane, name) => call("herdr", "pane", "release-agent", ...reporter(pane, name)),
  close: ({ tab, id }) => (tab ? call("herdr", "tab", "close", tab) : call("herdr", "pane", "close", id)),
  surrounding: ({ HERDR_PANE_ID: id, HERDR_TAB_ID: tab = null, HERDR_WORKSPACE_ID: workspace = null }) =>
    id ? { backend: "herdr", workspace, tab, id } : null,
};
