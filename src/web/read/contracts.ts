import { checkContracts } from "../../core/contracts/check.ts";
import { findingLine, violationLine } from "../../core/contracts/finding-lines.ts";
import { isInForce, loadContracts } from "../../core/contracts/load.ts";
import type { Contract, Finding, Journey, Rule } from "../../core/contracts/model.ts";
import { mayHaveContracts } from "../../core/contracts/presence.ts";
import { activeWaivers } from "../../core/contracts/waivers.ts";
import type { Workspace } from "../../core/workspace/workspace.ts";
import type { PromiseGroup, PromiseView, Rich } from "../model.ts";

const MOST_FINDINGS = 50;

/** Each rule with the result of a scan made now. A scan only reads, and its findings quote no source. */
export async function contractGroups(workspace: Workspace): Promise<PromiseGroup[]> {
  const set = mayHaveContracts(workspace) ? loadContracts(workspace) : null;
  if (!set || !isInForce(set)) return [];
  const { violations, faults, warnings } = await checkContracts(workspace);
  const broken = Map.groupBy(violations, ({ rule, contract }) => `${contract}\0${rule}`);
  const waivers = activeWaivers(set.contracts);
  const lines = (wanted: (finding: Finding) => boolean): [faults: string[], warnings: string[]] => [
    faults.filter(wanted).map((fault) => findingLine(fault)),
    warnings.filter(wanted).map((warning) => findingLine(warning, "warning")),
  ];

  const ruleView = ({ id, title, contract, scope }: Rule): PromiseView => {
    const found = broken.get(`${contract}\0${id}`) ?? [];
    const [faulty, warned] = lines(({ rule }) => rule === id);
    const waived = waivers.filter(({ rule }) => rule === id);
    const result = found.length > 0 ? "violated" : faulty.length > 0 ? "error" : "holds";
    const findings = [
      ...found.slice(0, MOST_FINDINGS).map(violationLine),
      ...(found.length > MOST_FINDINGS ? [`and ${found.length - MOST_FINDINGS} more`] : []),
      ...faulty,
      ...warned,
      ...waived.map(({ expires, reason }) => `Waived until ${expires}: ${reason}`),
    ];
    const marks = waived.length > 0 ? [result, "waived"] : [result];
    return { id, title, marks, body: codeList("In ", scope), checks: [], findings };
  };
  const journeyView = ({ id, criticality, testFile }: Journey): PromiseView => {
    const [faulty, warned] = lines(({ rule }) => rule === id);
    const [title, marks] = [`Journey, ${criticality}`, [faulty.length > 0 ? "error" : "not-run"]];
    return { id, title, marks, body: codeList("Tested by ", [testFile]), checks: [], findings: [...faulty, ...warned] };
  };
  const group = ({ id, file, rules, journey }: Contract): PromiseGroup => {
    const items = [...(journey ? [journeyView(journey)] : []), ...rules.map(ruleView)];
    return { name: id, file, items, errors: [] };
  };

  const groups = set.contracts.map(group);
  const shown = new Set<string | null>(groups.flatMap(({ items }) => items.map(({ id }) => id)));
  const loose = (wanted: (file: string) => boolean): string[] =>
    lines(({ rule, file }) => !shown.has(rule) && wanted(file))[0];
  const elsewhere = loose((file) => !groups.some((known) => known.file === file));
  return [
    ...(elsewhere.length > 0 ? [{ name: "The scan", file: set.folder, errors: elsewhere, items: [] }] : []),
    ...groups.map((known) => ({ ...known, errors: loose((file) => file === known.file) })),
  ];
}

function codeList(lead: string, texts: readonly string[]): Rich {
  return [lead, ...texts.flatMap((text) => [{ tag: "code", children: [text] }, " "])];
}
