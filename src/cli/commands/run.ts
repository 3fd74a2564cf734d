import { Option } from "clipanion";
import * as t from "typanion";
import { encodeLine } from "../../core/agents/json-lines.ts";
import { usageError } from "../../core/errors.ts";
import { previewRun } from "../../core/runner/dry-run.ts";
import { autonomyOf, type RunOptions, UNTIL } from "../../core/runner/options.ts";
import { runProject } from "../../core/runner/run.ts";
import { AUTONOMY_LEVELS } from "../../core/workspace/config-keys.ts";
import { SpecfloCommand } from "../command.ts";
import { dryRunOption } from "../dry-run-option.ts";
import { print, STDOUT, writeRaw } from "../output.ts";
import { HARNESS_HELP, namedHarness } from "../runner/harness-option.ts";
import { previewText } from "../runner/preview-text.ts";
import { jsonWatcher, textWatcher } from "../runner/watcher.ts";

const count = (most: number): t.StrictValidator<unknown, number> =>
  t.cascade(t.isNumber(), t.isInteger(), t.isInInclusiveRange(1, most));

export default class RunCommand extends SpecfloCommand {
  static override usage = SpecfloCommand.Usage({
    category: "Unattended",
    description: "Drive agents through the gates, to proven commits and a report",
    details:
      "Each step gets a fresh context, and specflo runs the gate after it. It never pushes, discards work or completes the project. It is not a sandbox.",
    examples: [
      ["See what it would do", "$0 run --dry-run"],
      ["Four tasks at a time, for ten dollars at most", "$0 run --harness pi --jobs 4 --budget-usd 10"],
    ],
  });

  until = Option.String("--until", {
    validator: t.isEnum(UNTIL),
    description: "Stop on reaching this",
  });
  harness = Option.String("--harness", { description: HARNESS_HELP });
  command = Option.String("--command", { description: "Any shell command that takes the prompt on stdin" });
  pool = Option.String("--pool", { description: "Build with members leased from this pool" });
  remote = Option.String("--remote", { description: "Which daemon, if this checkout has several" });
  jobs = Option.String("--jobs", "1", {
    validator: count(64),
    description: "How many tasks are built at once, in git worktrees (default: 1)",
  });
  once = Option.Boolean("--once", false, { description: "Stop after one task, or one other step" });
  task = Option.String("--task", { description: "Build only this task" });
  confirm = Option.Boolean("--confirm", false, { description: "Ask before each step" });
  confirmModels = Option.Boolean("--confirm-models", false, { description: "Accept the routing's choices of model" });
  dryRun = dryRunOption();
  budgetUsd = Option.String("--budget-usd", {
    validator: t.cascade(t.isNumber(), t.isInInclusiveRange(0.000001, 1e9)),
    description: "Stop once this run has spent so many dollars",
  });
  maxPasses = Option.String("--max-passes", { validator: count(1e9), description: "How many passes the run gets" });
  autonomy = Option.String("--autonomy", {
    validator: t.isEnum(AUTONOMY_LEVELS),
    description: "What agents may do unasked",
  });
  json = Option.Boolean("--json", false, { description: "Print each event as a line of JSON" });

  async execute(): Promise<number> {
    if (this.command?.trim() === "") throw usageError("--command must not be blank.");
    if (this.command && this.harness) throw usageError("Give --harness or --command, not both.");
    if (this.remote !== undefined && this.pool === undefined) throw usageError("--remote goes with --pool.");
    const interruption = new AbortController();
    const watcher = this.json ? jsonWatcher() : textWatcher(() => interruption.abort());
    if (this.confirm && !watcher.ask && !this.dryRun) throw usageError("--confirm needs a terminal, and no --json.");
    const { until, command, pool, remote, jobs, once, task, confirm, confirmModels, budgetUsd, maxPasses } = this;
    const options: RunOptions = {
      ...{ until, command, pool, remote, jobs, once, task, confirm, confirmModels, budgetUsd, maxPasses },
      harness: namedHarness(this.harness),
      autonomy: autonomyOf(this.autonomy),
      signal: interruption.signal,
      ask: watcher.ask,
      onEvent: watcher.onEvent,
    };
    const target = { workspace: this.workspace(), name: this.context.project };
    if (this.dryRun) {
      const preview = previewRun(target, options);
      if (this.json)
        writeRaw(STDOUT, encodeLine({ at: new Date().toISOString(), event: "dry-run", task: null, ...preview }));
      else print(STDOUT, previewText(preview));
      return 0;
    }
    // The first signal ends the run in good order. After that, a second one ends the process.
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
      process.on(signal, () => (interruption.signal.aborted ? process.exit(130) : interruption.abort()));
    }
    const result = await runProject(target, options);
    watcher.finish(result);
    return result.stop.exitCode;
  }
}
