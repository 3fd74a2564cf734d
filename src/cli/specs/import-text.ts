import type { ImportReport } from "../../core/workflow/import.ts";
import { columns } from "../columns.ts";
import { counted } from "../counted.ts";

type Report = Omit<ImportReport, "notes">;

type Total =
  | "areas"
  | "living_requirements"
  | "living_scenarios"
  | "projects"
  | "decisions"
  | "requirements"
  | "scenarios"
  | "tasks"
  | "done"
  | "prose_files";

const MISSING_SHOWN = 5;

function sum<Key extends string>(rows: readonly Record<Key, number>[], key: Key): number {
  return rows.reduce((total, row) => total + row[key], 0);
}

export function importTotals({ areas, projects, context }: Report): Readonly<Record<Total, number>> {
  return {
    areas: areas.length,
    living_requirements: sum(areas, "requirements"),
    living_scenarios: sum(areas, "scenarios"),
    projects: projects.length,
    decisions: sum(projects, "decisions"),
    requirements: sum(projects, "requirements"),
    scenarios: sum(projects, "scenarios"),
    tasks: sum(projects, "tasks"),
    done: sum(projects, "done"),
    prose_files: sum(projects, "prose_files") + context.length,
  };
}

export function importText(report: Report, dryRun: boolean): string {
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
