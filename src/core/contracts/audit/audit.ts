import type { Journey } from "../model.ts";
import { cleanPath } from "../scope.ts";
import { linesUnder, substance, visibleLines } from "./sections.ts";

export interface AuditContext {
  /** Every ID that a ticket may cite as a requirement. */
  readonly requirements: ReadonlySet<string>;
  readonly journeys: readonly Journey[];
  readonly exists: (path: string) => boolean;
}

export interface Gap {
  readonly check: keyof typeof CHECKS;
  readonly message: string;
}

type Check = (lines: readonly string[], context: AuditContext) => string[];

const REQUIREMENT_ID = /(?<![\w-])(?!J-)[A-Z][A-Z0-9]*(?:-[A-Z][A-Z0-9]*)*-\d+(?![\w-])/g;
const JOURNEY_ID = /(?<![\w-])J(?:-[A-Z0-9]+)+\b/g;
const TEST_PATH = /(?:^|\/)(?:tests?|__tests__|e2e|spec)\/.*\.\w+$|[._](?:test|spec|cy)\.\w+$|(?:^|\/)test_\w+\.py$/;

const idsIn = (lines: readonly string[], id: RegExp): string[] => [...new Set(lines.join("\n").match(id))];
const prefixOf = (id: string): string => id.replace(/-\d+$/, "");

const acceptance: Check = (lines) => {
  const section = linesUnder(lines, /^(?:acceptance|success criteria|done when|gherkin)/i);
  const step = (word: string): boolean =>
    lines.some((line) => new RegExp(`^[\\s*>-]*${word}\\b`, "i").test(line) && substance(line) >= 1);
  if (section?.some((line) => substance(line) >= 3) || ["given", "when", "then"].every(step)) return [];
  return [section ? "The acceptance criteria say nothing that could be checked." : "There are no acceptance criteria."];
};

const scope: Check = (lines) => {
  const section = linesUnder(lines, /^(?:(?:in|out of|not in)[ -])?scope\b|^non-goals/i);
  if (section?.some((line) => substance(line) >= 2)) return [];
  return [section ? "The scope section names nothing." : "Nothing says what is in or out of scope."];
};

/** Outside a Requirements section, only a known prefix makes a link: SHA-256 is none. */
const requirements: Check = (lines, context) => {
  const prefixes = new Set(["REQ", ...[...context.requirements].map(prefixOf)]);
  const section = linesUnder(lines, /^(?:requirements?|invariants?|covers|implements)\b/i);
  const listed = new Set(idsIn(section ?? [], REQUIREMENT_ID));
  const cited = idsIn(lines, REQUIREMENT_ID).filter((id) => prefixes.has(prefixOf(id)) || listed.has(id));
  if (cited.length === 0) return ["It cites no requirement. Name one of a project, a living spec or a contract."];
  return cited.filter((id) => !context.requirements.has(id)).map((id) => `${id} is defined nowhere.`);
};

const journeys: Check = (lines, context) => {
  const cited = idsIn(lines, JOURNEY_ID);
  const excused = linesUnder(lines, /^journeys?\b/i)?.some((line) => /\b(?:none|n\/a)\b/i.test(line));
  if (cited.length === 0 && context.journeys.length > 0 && !excused) {
    return ['It cites no journey. Name one, or write "Journey: none".'];
  }
  const known = context.journeys.map(({ id }) => id);
  return cited.filter((id) => !known.includes(id)).map((id) => `${id} has no journey contract.`);
};

const tests: Check = (lines, context) => {
  const cited = idsIn(lines, JOURNEY_ID);
  const words = lines.flatMap((line) => line.replace(/\bhttps?:\S+/g, "").match(/[\w@./-]{3,250}/g) ?? []);
  const files = new Set([
    ...words.map((word) => cleanPath(word.replace(/\.+$/, ""))).filter((word) => TEST_PATH.test(word)),
    ...context.journeys.filter(({ id }) => cited.includes(id)).map(({ testFile }) => testFile),
  ]);
  if (files.size === 0) return ["It names no test file, and no journey that has one."];
  return [...files].filter((file) => !context.exists(file)).map((file) => `The test ${file} does not exist.`);
};

const CHECKS = { acceptance, scope, requirements, journeys, tests } as const;

export function auditTicket(ticket: string, context: AuditContext): Gap[] {
  const lines = visibleLines(ticket);
  return (Object.keys(CHECKS) as Gap["check"][]).flatMap((check) =>
    CHECKS[check](lines, context).map((message) => ({ check, message })),
  );
}
