import { join } from "node:path";
import { readLedger } from "../../ledger/ledger.ts";
import { runHistory } from "../../ledger/run-history.ts";
import type { ProjectDraft } from "../../projects/draft.ts";
import { traceProject } from "../../proof/trace.ts";
import { plain, section } from "./markdown.ts";
import { built, evidence, keptWork, reviews, spending } from "./sections.ts";
import { toDo } from "./to-do.ts";

const STAMP = "<!-- Made from the ledger by `specflo run`, which writes it anew each time. -->";

/** Stages the report, and returns its path from the root. A report.md that a person wrote is left alone. */
export function writeReport(draft: ProjectDraft): string {
  const events = readLedger(draft.dir);
  const history = runHistory(events);
  const entries = traceProject(draft, undefined, events).entries.filter(({ status }) => status === "active");
  const text = [
    `# Run report: ${plain(draft.project.name)}\n`,
    section("What you need to do", toDo(draft, history), "Nothing."),
    section("What was built", built(entries, history), "Nothing yet."),
    section("Evidence", evidence(draft, entries), "There is no requirement."),
    section("Review", reviews(events), "There has been no review."),
    section("Work set aside", keptWork(history), "None."),
    section("Time, tokens and cost", spending(history), "Nothing was spent."),
    `${STAMP}\n`,
  ].join("\n");
  const file = (draft.text("report.md")?.includes(STAMP) ?? true) ? "report.md" : "run-report.md";
  draft.otherEdits.push({ kind: "derive", path: join(draft.dir, file), text });
  return draft.label(file);
}
