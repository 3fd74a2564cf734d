import { join } from "node:path";
import type { ArtifactName } from "../../projects/artifacts.ts";
import { NO_SUMMARY } from "../../projects/project.ts";
import type { ProjectFiles } from "../../projects/project-files.ts";
import { proseOf } from "../../projects/prose.ts";
import { latestRound, type ReviewSubject } from "../../projects/reviews.ts";
import { advance } from "../../workflow/advance.ts";
import { nextStep } from "../../workflow/next-step.ts";
import { fromRoot } from "../../workspace/workspace.ts";
import type { Run } from "../run-state.ts";
import { Stop } from "../stop.ts";
import { agentStep, harnessFailed } from "./agent-step.ts";
import { coachPrompt, quoted } from "./prompts.ts";
import { review } from "./review.ts";
import { withoutCodeChanges } from "./without-code-changes.ts";

/** What the coach must do before the artifact can pass its gate or go to review. Null if nothing. */
export function writingWanted(files: ProjectFiles, phase: ArtifactName): string | null {
  const { action, issues } = nextStep(files);
  if (action === "write") return issues.map((issue) => `- ${issue}`).join("\n");
  const round = action === "review" && phase !== "brainstorm" ? latestRound(files, phase) : null;
  if (round?.verdict !== "changes-requested" || round.voided) return null;
  return `A review asks for changes to the ${phase}:\n${quoted(round.body)}`;
}

/** A coach who has nobody to ask cannot work from a name alone. */
export function requireAnIdea(files: ProjectFiles): void {
  if (files.project.phase !== "brainstorm" || files.decisions.length > 0) return;
  const document = files.document("brainstorm");
  const understanding = document && proseOf(document, "Current understanding");
  if (understanding || (files.project.summary ?? NO_SUMMARY) !== NO_SUMMARY) return;
  throw new Stop("human-gate", 'The project has only a name. Say what it is for: `specflo summary "TEXT"`.');
}

/** One step of a phase before execute. Returns whether it took an agent. */
export async function writePhase(run: Run, phase: ArtifactName, reviews: ReviewSubject[]): Promise<boolean> {
  const files = run.files();
  const wanted = writingWanted(files, phase);
  if (wanted === null && phase !== "brainstorm" && nextStep(files).action === "review") {
    await review(run, phase, reviews);
    return true;
  }
  if (wanted === null) {
    if (!(await run.mayProceed(`Pass the gate of the ${phase}?`)))
      throw new Stop("human-gate", `The ${phase} awaits you.`);
    const { outcome, to, issues } = await advance(run.target);
    if (outcome !== "moved") throw new Stop("human-gate", `The ${phase} cannot pass its gate: ${issues.join(" ")}`);
    run.note(`Advanced ${phase} -> ${to}.`);
    return false;
  }
  requireAnIdea(files);
  run.takePass(files, `:review:${reviews.length}`);
  if (!(await run.mayProceed(`Have the ${phase} written?`))) throw new Stop("human-gate", `The ${phase} awaits you.`);
  run.change((draft) => draft.ensureArtifact(phase));
  const mayEdit = ["brainstorm", phase].map((name) => fromRoot({ root: run.main.top }, join(files.dir, `${name}.md`)));
  const assignment = { role: "coach", checkout: run.main, task: null, attempt: 1, mayEdit } as const;
  const prompt = coachPrompt(files, phase, wanted);
  const { changed, failure } = await withoutCodeChanges(run, () => agentStep(run, { ...assignment, prompt }));
  if (failure !== null && changed.length === 0) throw harnessFailed("coach", failure);
  return true;
}
