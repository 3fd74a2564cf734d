import { attempt, SpecfloError } from "../../errors.ts";
import { closeRound, startRound } from "../../projects/review-rounds.ts";
import type { ReviewSubject } from "../../projects/reviews.ts";
import { git } from "../../workspace/git.ts";
import type { Run } from "../run-state.ts";
import { Stop } from "../stop.ts";
import { agentStep, harnessFailed } from "./agent-step.ts";
import { reviewerPrompt } from "./prompts.ts";
import { addTasksFor, parseVerdict } from "./verdict.ts";
import { withoutCodeChanges } from "./without-code-changes.ts";

/** Holds one round in a fresh context and records it. `held` counts the run's rounds, which are bounded. */
export async function review(run: Run, of: ReviewSubject, held: ReviewSubject[]): Promise<void> {
  const role = of === "code" ? "reviewer" : "adversary";
  const { run_attempts, run_review_rounds } = run.workspace.config;
  run.takePass(run.files(), `:review:${held.length}`);
  if (!(await run.mayProceed(`Have the ${of} reviewed?`))) throw new Stop("human-gate", `The ${of} awaits its review.`);
  held.push(of);

  let feedback: string | null = null;
  for (let count = 1; count <= run_attempts; count++) {
    const assignment = { role, checkout: run.main, task: null, attempt: count } as const;
    const prompt = reviewerPrompt(run.files(), of, feedback);
    const { reply, failure } = await withoutCodeChanges(run, () => agentStep(run, { ...assignment, prompt }));
    if (failure !== null) throw harnessFailed(role, failure);
    const passed = attempt(() => recordRound(run, of, reply));
    if (passed instanceof SpecfloError) {
      if (passed.code !== "invalid-input") throw passed;
      feedback = passed.message;
    } else if (passed || held.filter((subject) => subject === of).length < run_review_rounds) return;
    else throw new Stop("review-rounds", `The last review round of the ${of} still asks for changes. Read it first.`);
  }
  run.stopIfDue();
  throw new Stop("human-gate", `The ${role} gave no verdict that could be used.`, feedback ?? "");
}

/** The round and its tasks are one change, so a reply that cannot be used leaves no trace. */
function recordRound(run: Run, of: ReviewSubject, report: string): boolean {
  const { verdict, findings } = parseVerdict(report);
  const sha = git(run.main.top, ["rev-parse", "--short", "HEAD"]);
  const added = run.change((draft) => {
    startRound(draft, of);
    closeRound(draft, of, { verdict, report, sha });
    return of === "code" && verdict === "changes-requested" ? addTasksFor(draft, findings) : [];
  });
  run.note(`The review of the ${of}: ${verdict}${added.length > 0 ? `. Added ${added.join(", ")}` : ""}.`);
  return verdict === "ready-to-merge";
}
