import { summarizeIds } from "../documents/ids.ts";
import { readLedger } from "../ledger/ledger.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { latestRound, type ReviewSubject } from "../projects/reviews.ts";
import { scheduleOf } from "../projects/schedule.ts";
import { validate } from "../projects/validate.ts";
import { unapprovedChanges } from "../proof/approvals.ts";
import { hasReached } from "./preflight.ts";
import type { Run } from "./run-state.ts";
import { buildTasks } from "./steps/build-tasks.ts";
import { review } from "./steps/review.ts";
import { verifyAll } from "./steps/verify-all.ts";
import { writePhase } from "./steps/write-phase.ts";
import { Stop } from "./stop.ts";

/** Takes the project from where it stands to the first reason to stop, which it throws. */
export async function carryOn(run: Run): Promise<never> {
  const { until, once, task } = run.options;
  const reviews: ReviewSubject[] = [];
  let [repaired, verified] = [false, false];
  for (;;) {
    run.stopIfInterrupted();
    const files = run.files();
    const { phase } = files.project;
    if (hasReached(files, until)) throw new Stop("until", `The project has reached its ${phase} phase.`);
    let worked = true;
    if (phase !== "execute") worked = await writePhase(run, phase, reviews);
    else if (!isBuilt(requireSoundPlan(files))) {
      const outcomes = await buildTasks(run);
      const asAsked = (once || task !== undefined) && outcomes[0] === "landed";
      if (!asAsked && !isBuilt(run.files())) throw unfinished(run.files());
      verified = false;
    } else if (!verified) {
      verified = await verifyAll(run, !repaired);
      repaired ||= !verified;
      worked = false;
    } else if (until === "review") throw new Stop("until", "Every task is built and verified, and awaits review.");
    else if (needsReview(files)) await review(run, "code", reviews);
    else throw new Stop("finished", "Every task is proven. Read the report; `specflo advance` completes the project.");
    if (worked && (once || task !== undefined)) throw new Stop("once", "The one step asked for is done.");
  }
}

const isBuilt = (files: ProjectFiles): boolean => scheduleOf(files.requirePlan()).allDone;

export function requireSoundPlan(files: ProjectFiles): ProjectFiles {
  const [issue] = validate(files, "plan").issues;
  if (issue) throw new Stop("human-gate", `The plan needs mending: ${issue}`);
  const changed = unapprovedChanges(files).map(({ id }) => id);
  if (changed.length === 0) return files;
  throw new Stop(
    "human-gate",
    `The checks of ${summarizeIds(changed)} changed after approval. Put them back, or run \`specflo approve ${changed[0]} --reason TEXT\`.`,
  );
}

function unfinished(files: ProjectFiles): Stop {
  const open = files.requirePlan().tasks.filter(({ progress }) => progress !== "done");
  const blocked = open.flatMap(({ id, progress }) => (progress === "blocked" ? id : []));
  if (blocked.length > 0) return new Stop("blocked", `Blocked: ${summarizeIds(blocked)}. The report says why.`);
  return new Stop("human-gate", `Left for a person: ${summarizeIds(open.map(({ id }) => id))}. The report says why.`);
}

/** A verdict does not cover a task that was finished after it. */
function needsReview(files: ProjectFiles): boolean {
  const round = latestRound(files, "code");
  if (!round) return !files.project.quick;
  const last = readLedger(files.dir).findLast(
    (each) => (each.event === "verdict" && each.of === "code") || (each.event === "transition" && each.to === "done"),
  );
  return !round.passing || last?.event === "transition";
}
