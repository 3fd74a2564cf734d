import { summarizeIds } from "../../core/documents/ids.ts";
import { firstLine } from "../../core/documents/values.ts";
import type { Preview } from "../../core/runner/dry-run.ts";
import { shellQuote } from "../../core/workspace/child-process.ts";
import { columns } from "../columns.ts";

export function previewText(preview: Preview): string {
  const { project, phase, autonomy, commands, tasks, left_out, prompt, obstacles } = preview;
  const commandRows = commands.map(({ role, argv, env }) => {
    const settings = Object.entries(env).map(([name, value]) => `${name}=${shellQuote(value)}`);
    return [role, [...settings, ...argv.map(shellQuote)].join(" ")];
  });
  const taskRows = tasks.map(({ id, text, checks }) => [id, firstLine(text, 60), firstLine(checks.join(" ; "), 80)]);
  return [
    `Dry run of ${project}, in its ${phase} phase, at autonomy ${autonomy}. Nothing was started.`,
    preview.recovers && "The last run was killed. This one would first set aside what it left and free its tasks.",
    commands.length > 0 && `Commands:\n${columns(commandRows, "  ")}`,
    tasks.length > 0 ? `Would build:\n${columns(taskRows, "  ")}` : `Next: ${preview.next_step}`,
    left_out.length > 0 && `Would not reach: ${summarizeIds(left_out)}`,
    prompt && `First prompt:\n${prompt.trimEnd().replace(/^(?=.)/gm, "  ")}`,
    ...obstacles.map((obstacle) => `It would not start: ${obstacle}`),
  ]
    .filter(Boolean)
    .join("\n\n");
}
