import { readLedger } from "../../core/ledger/ledger.ts";
import { isArchived } from "../../core/projects/catalog.ts";
import { NO_SUMMARY } from "../../core/projects/project.ts";
import { scheduleOf } from "../../core/projects/schedule.ts";
import { countProofs } from "../../core/proof/proof-state.ts";
import { nextStep } from "../../core/workflow/next-step.ts";
import { rollupShape } from "../../core/workflow/shapes.ts";
import type { ProjectView } from "../model.ts";
import { criticalPath } from "./critical-path.ts";
import { documentViews, reviewViews } from "./documents.ts";
import { entryViews } from "./entries.ts";
import type { Redact } from "./markdown.ts";
import { runViews } from "./runs.ts";
import type { ShownFiles } from "./shown-files.ts";
import { eventViews } from "./timeline.ts";
import { waitingOn } from "./waiting.ts";

export function projectView(files: ShownFiles, redact: Redact): ProjectView {
  const { slug, name, summary, phase, status } = files.project;
  const events = readLedger(files.dir);
  const [documents, reviews] = [documentViews(files, redact), reviewViews(files, redact)];
  const { plan } = files;
  // With an artifact missing from the picture, any advice would be wrong.
  const step = files.faults.size === 0 ? files.tolerating("next", () => nextStep(files)) : null;
  return {
    slug,
    name,
    summary: summary === NO_SUMMARY ? null : summary,
    phase,
    status: isArchived(files) ? "archived" : status,
    next: step?.text ?? null,
    errors: [...files.faults.values()],
    waiting: step ? waitingOn(files, step, events) : [],
    proofs: countProofs(plan?.tasks ?? [], files.workspace.config.test_command),
    entries: entryViews(files, events, redact),
    milestones: plan ? scheduleOf(plan).rollups.map(rollupShape) : [],
    critical_path: plan ? criticalPath(plan) : [],
    documents,
    reviews,
    events: eventViews(events),
    event_count: events.length,
    runs: runViews(files, events),
  };
}
