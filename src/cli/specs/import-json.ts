import type { ImportReport } from "../../core/workflow/import.ts";

export type Imported = Omit<ImportReport, "notes">;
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

function sum<Key extends string>(rows: readonly Record<Key, number>[], key: Key): number {
  return rows.reduce((total, row) => total + row[key], 0);
}

export function importTotals({ areas, projects, context }: Imported): Readonly<Record<Total, number>> {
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

export function importJson(report: Imported): object {
  const { context, areas, projects, ...rest } = report;
  return {
    ...rest,
    areas: areas.map(({ area, file, ...counts }) => ({ area, file, counts })),
    projects: projects.map(({ slug, source, phase, archived, missing, ...counts }) => {
      return { slug, source, phase, archived, missing, counts };
    }),
    context_files: context,
    counts: importTotals(report),
  };
}
