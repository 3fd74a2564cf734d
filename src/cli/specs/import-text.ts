import { columns } from "../columns.ts";
import { counted } from "../counted.ts";
import { type Imported, importTotals } from "./import-json.ts";

const MISSING_SHOWN = 5;

export function importText(report: Imported, dryRun: boolean): string {
  const { formats, projects, already_imported: known } = report;
  const totals = importTotals(report);
  const open = projects.filter(({ archived }) => !archived);
  const rows = open.map(({ slug, phase, requirements, tasks, done }) => [
    slug,
    phase,
    counted(requirements, "requirement"),
    `${done} of ${counted(tasks, "task")} done`,
  ]);
  const missing = open.flatMap(({ slug, missing: all }) => [
    ...all.slice(0, MISSING_SHOWN).map((line) => `  ${slug}: ${line}`),
    ...(all.length > MISSING_SHOWN ? [`  ${slug}: and ${all.length - MISSING_SHOWN} more, which --json lists.`] : []),
  ]);
  const isEmpty = totals.areas + totals.projects + totals.prose_files === 0;
  return [
    isEmpty ? "Nothing new to import." : `${dryRun ? "Would import" : "Imported"} from ${formats.join(" and ")}:`,
    totals.areas > 0 &&
      `${counted(totals.areas, "living spec")}: ${counted(totals.living_requirements, "requirement")}, ${counted(totals.living_scenarios, "scenario")}`,
    totals.projects > 0 &&
      `${counted(totals.projects, "project")} (${totals.projects - open.length} archived): ${counted(totals.decisions, "decision")}, ${counted(totals.requirements, "requirement")}, ${counted(totals.scenarios, "scenario")}, ${counted(totals.tasks, "task")} (${totals.done} done, as attested)`,
    columns(rows, "  "),
    totals.prose_files > 0 &&
      `${counted(totals.prose_files, "file")} kept whole as prose, which holds all that has no field here`,
    known.length > 0 && `${known.length} imported before, and left alone`,
    missing.length > 0 && ["Links that the source lacks:", ...missing].join("\n"),
    !isEmpty && !dryRun && "Nothing imported has a check yet. `specflo next` gives the next step.",
  ]
    .filter(Boolean)
    .join("\n");
}
