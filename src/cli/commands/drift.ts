import { resolve } from "node:path";
import { Option } from "clipanion";
import { firstLine } from "../../core/documents/values.ts";
import { DRIFT_KINDS, type DriftFinding, type DriftKind, findDrift } from "../../core/specs/drift.ts";
import { listFolder } from "../../core/workspace/files.ts";
import { type Report, ReportCommand } from "../command.ts";
import { codeFolder } from "../proof/check-options.ts";

const SHOWN = 20;

const HEADINGS: Readonly<Record<DriftKind, readonly [what: string, way: string]>> = {
  unreadable: ["Files that cannot be read", "Mend them; nothing in them was judged"],
  failing: ["Checks that last failed", "Mend the code, then run `specflo verify --record`"],
  "code-changed": ["Code changed since last proven", "`specflo verify --record` proves them again"],
  "requirement-changed": ["Requirements changed with no code", "Change the code, or run `specflo verify --record`"],
  "file-gone": ["Files that are gone", "Mend their Files lines"],
  "check-target-gone": ["Check targets that are gone", "Mend their Check lines"],
  unproven: ["Requirements with no recorded proof", "`specflo verify --record` runs their checks"],
  "no-check": ["Requirements with no check", "Give each a Check line"],
  conflict: ["Changes that would undo another", "`specflo archive` refuses them"],
  "not-archived": ["Projects complete but not archived", "Run `specflo archive PROJECT`"],
};

const NO_SPECS =
  "There is no living spec to compare the code with yet. `specflo archive` and `specflo spec add` make them.";

export default class Drift extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Living specs",
    description: "Report where the living specs and the code may have parted",
    details: "It compares hashes and runs no check. It exits 1 if a file cannot be read, or with `--strict`.",
    examples: [["As a gate", "$0 drift --strict"]],
  });

  strict = Option.Boolean("--strict", false, { description: "Exit 1 if there is any finding" });

  report(): Report {
    const workspace = this.workspace();
    const findings = findDrift(workspace, codeFolder(this.context, workspace.root));
    const groups = Map.groupBy(findings, ({ kind }) => kind);
    const counts = Object.fromEntries(
      DRIFT_KINDS.map((kind) => [kind.replaceAll("-", "_"), groups.get(kind)?.length ?? 0]),
    );
    const ok = !groups.has("unreadable") && !(this.strict && findings.length > 0);
    return {
      json: { ok, counts, findings },
      text: () => DRIFT_KINDS.flatMap((kind) => groupLines(kind, groups.get(kind) ?? [])).join("\n") || "No drift.",
      problems: listFolder(resolve(workspace.root, workspace.config.specs_dir)).length > 0 ? [] : [NO_SPECS],
      exitCode: ok ? 0 : 1,
    };
  }
}

function groupLines(kind: DriftKind, findings: readonly DriftFinding[]): string[] {
  if (findings.length === 0) return [];
  const [what, way] = HEADINGS[kind];
  return [
    `${what} (${findings.length}). ${way}.`,
    ...findings.slice(0, SHOWN).map(({ id, message }) => `  ${id ? `${id}  ` : ""}${firstLine(message, 300)}`),
    ...(findings.length > SHOWN ? [`  and ${findings.length - SHOWN} more, which --json lists`] : []),
  ];
}
