import { summarizeIds } from "../../documents/ids.ts";
import { attempt, SpecfloError } from "../../errors.ts";
import type { ProjectFiles } from "../../projects/project-files.ts";
import type { Outcome } from "../../proof/evidence.ts";
import { CONTRACTS_ID } from "../../workflow/contract-gates.ts";
import { verify } from "../../workflow/verify.ts";
import type { Run } from "../run-state.ts";
import { Stop } from "../stop.ts";
import { failedChecksText } from "./prompts.ts";
import { addTasksFor } from "./verdict.ts";
import { withoutCodeChanges } from "./without-code-changes.ts";

const ownersOf = ({ ids, suiteIds }: Outcome): string => summarizeIds([...ids, ...suiteIds], 5);

/** A task whose check is the one that fails, under the requirements that the check stands for. */
function repairOf(files: ProjectFiles, failure: Outcome): Record<string, unknown> {
  const active = files.requirements.flatMap(({ id, active: stands }) => (stands ? id : []));
  const cited = failure.ids.flatMap((id) => files.plan?.byId.get(id)?.from ?? id).filter((id) => active.includes(id));
  return {
    text: `Make the check of ${ownersOf(failure)} pass on the finished tree`,
    acceptance: "The check passes, and so does every other",
    check: failure.command,
    from: cited.length > 0 ? cited : active.slice(0, 1),
  };
}

/** Runs every check on the final tree. True if they pass; false if tasks were added to mend them, which happens once. */
export async function verifyAll(run: Run, mayRepair: boolean): Promise<boolean> {
  run.progress(null, { doing: "running every check" });
  // A check that was cut short is no evidence, and stopping here keeps it from being recorded.
  const options = { signal: run.options.signal, onEnd: (): void => run.stopIfInterrupted() };
  const { results } = await withoutCodeChanges(run, () => verify(run.target, [], options));
  const failed = results.filter(({ passed }) => !passed);
  run.note(`${results.length - failed.length} of ${results.length} checks pass on the finished tree.`);
  if (failed.length === 0) return true;

  if (mayRepair && !failed.some(({ ids }) => ids.includes(CONTRACTS_ID))) {
    const repairs = failed.map((failure) => repairOf(run.files(), failure));
    const added = attempt(() => run.change((draft) => addTasksFor(draft, repairs)));
    if (!(added instanceof SpecfloError)) {
      run.note(`Added ${added.join(", ")} to mend that.`);
      return false;
    }
  }
  const message = `These fail on the finished tree: ${failed.map(ownersOf).join("; ")}. \`specflo verify\` shows how.`;
  throw new Stop("verify-failed", message, failedChecksText(failed.slice(0, 3)));
}
