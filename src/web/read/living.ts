import { type DriftFinding, findDrift } from "../../core/specs/drift.ts";
import { type LivingShape, listLiving } from "../../core/specs/shape.ts";
import type { Workspace } from "../../core/workspace/workspace.ts";
import type { CheckView, PromiseGroup, PromiseView, Rich } from "../model.ts";
import { type Redact, renderInline, renderMarkdown } from "./markdown.ts";

/** The result of a requirement's checks already says these. */
const NOT_DRIFT = ["no-check", "unproven"];

/** Each area, and then the projects that `specflo drift` has something to say of: all, or `only` that one. */
export function livingGroups(workspace: Workspace, redact: Redact, only: string | null): PromiseGroup[] {
  const { areas, broken } = listLiving(workspace);
  const findings = findDrift(workspace).filter(({ kind }) => kind !== "unreadable" && !NOT_DRIFT.includes(kind));
  const drift = Map.groupBy(findings, ({ id }) => id ?? "");
  const living = new Set(areas.flatMap(({ requirements }) => requirements.map(({ id }) => id)));
  const ofProjects = [...drift].flatMap(([id, found]): PromiseView[] =>
    living.has(id) || (only !== null && id !== only)
      ? []
      : [{ id, title: "", marks: ["drifted"], body: [], checks: [], findings: found.map(driftLine) }],
  );
  return [
    { name: "Unreadable", file: "", errors: broken, items: [] },
    ...areas.map(({ area, file, requirements }) => {
      const items = requirements.map((requirement) => livingView(requirement, drift.get(requirement.id) ?? [], redact));
      return { name: area, file, errors: [], items };
    }),
    { name: "Projects", file: "", errors: [], items: ofProjects },
  ].filter(({ errors, items }) => errors.length + items.length > 0);
}

function driftLine({ kind, message }: DriftFinding): string {
  return `${kind.replaceAll("-", " ")}: ${message}`;
}

function livingView(requirement: LivingShape, drift: readonly DriftFinding[], redact: Redact): PromiseView {
  const { id, text, acceptance, scenarios, checks, files, from, last_result: last } = requirement;
  const result: CheckView["result"] = last ? (last.passed ? "passed" : "failed") : "not-run";
  const paragraph = (children: Rich): Rich[number] => ({ tag: "p", children });
  const origins = [files.length > 0 && `In ${files.join(", ")}.`, from.length > 0 && `From ${from.join(", ")}.`];
  return {
    id,
    title: text,
    marks: [checks.length > 0 ? result : "unchecked", ...(drift.length > 0 ? ["drifted"] : [])],
    body: [
      ...renderMarkdown(acceptance, redact),
      ...(scenarios.length > 0
        ? [
            {
              tag: "ul",
              children: scenarios.map((scenario) => ({ tag: "li", children: renderInline(scenario, redact) })),
            },
          ]
        : []),
      ...(origins.some(Boolean) ? [paragraph([origins.filter(Boolean).join(" ")])] : []),
    ],
    // The result is of the checks together, so they are shown as one.
    checks:
      checks.length > 0
        ? [{ command: checks.join("\n"), result, evidence: last ? `${result} ${last.at.slice(0, 10)}` : "not run" }]
        : [],
    findings: drift.map(driftLine),
  };
}
