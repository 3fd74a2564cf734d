import { withLinked } from "./aliases.ts";
import { type ContractSet, isContract } from "./load.ts";
import { aboutFile, aboutRule, type Finding, type Pattern, type Rule, type Violation } from "./model.ts";
import { showRegex } from "./pattern.ts";
import type { Hit, Outcome, Probe } from "./scan/job.ts";
import { fingerprintOf } from "./scan/matching.ts";
import { runJob } from "./scan/pool.ts";
import { scopeTest } from "./scope.ts";
import type { Tree } from "./tree.ts";

export interface Scan {
  readonly violations: readonly Violation[];
  readonly faults: readonly Finding[];
  readonly scanned: number;
}

interface Task {
  readonly rule: Rule;
  readonly pattern: Pattern;
  readonly probe: Probe;
}

interface Pass {
  readonly tasks: readonly Task[];
  readonly files: readonly string[];
  readonly outcome: Outcome;
}

/** Every violation in `paths`, or in the whole tree for null, before waivers and the baseline. */
export async function findViolations(set: ContractSet, tree: Tree, paths: readonly string[] | null): Promise<Scan> {
  const links = tree.links();
  const { aliases } = links;
  const inAnyScope = (tasks: readonly Task[], files: readonly string[]): string[] => {
    const tests = [...new Set(tasks.map((task) => task.rule.scope))].map((scope) => scopeTest(scope, aliases));
    return files.filter((file) => tests.some((covers) => covers(file)));
  };
  // A contract quotes what it forbids. Other YAML in its folder is scanned like any file.
  const own = new Set(set.contracts.filter(isContract).map((contract) => contract.file));
  const isSource = (file: string): boolean =>
    !own.has(file) && !links.paths.has(file) && !aliases.get(file)?.some((name) => own.has(name));
  const run = async (tasks: readonly Task[], candidates: readonly string[]): Promise<Pass> => {
    const files = inAnyScope(tasks, candidates).filter(isSource);
    const job = { root: tree.root, probes: tasks.map((task) => task.probe), files, aliases, blobs: tree.blobs(files) };
    return { tasks, files, outcome: await runJob(job) };
  };

  const first = await run(set.rules.flatMap(tasksOf), paths ? withLinked(paths, links) : tree.files());
  const passes = [first];
  let unmet = unsatisfied(first).filter(({ rule }) => first.files.some(scopeTest(rule.scope, aliases)));
  if (paths !== null && unmet.length > 0) {
    // A file that was not asked about may hold what the rule requires.
    const second = await run(unmet, tree.files());
    passes.push(second);
    unmet = unsatisfied(second);
  }
  unmet = unmet.filter(({ rule }) => scopeMatchesAFile(rule, tree));

  const violations = [...first.outcome.hits.map((hit) => violationAt(first, hit)), ...unmet.map(missingEverywhere)];
  return {
    violations: violations.sort(byPlace),
    faults: [...passes.flatMap(runaways), ...unscanned(first)],
    scanned: first.outcome.scanned,
  };
}

export function scopeMatchesAFile(rule: Rule, tree: Tree): boolean {
  const { paths: links, aliases } = tree.links();
  const covers = scopeTest(rule.scope, aliases);
  return tree.files().some((file) => covers(file) && !links.has(file) && tree.has(file));
}

/** Those of `others` at a place where `known` has none for the same rule. */
export function notAmong(known: readonly Violation[], others: readonly Violation[]): Violation[] {
  const keyOf = ({ rule, file, line, column }: Violation): string => JSON.stringify([rule, file, line, column]);
  const seen = new Set(known.map(keyOf));
  return others.filter((violation) => !seen.has(keyOf(violation)));
}

export function byPlace(a: Violation, b: Violation): number {
  const order = (x: string, y: string): number => (x < y ? -1 : x > y ? 1 : 0);
  return order(a.file, b.file) || a.line - b.line || a.column - b.column || order(a.rule, b.rule);
}

function tasksOf(rule: Rule): Task[] {
  const task = (pattern: Pattern, kind: Probe["kind"]): Task => ({
    rule,
    pattern,
    probe: { kind, regex: pattern.regex, scope: rule.scope, ignoreComments: rule.ignoreComments },
  });
  return [
    ...rule.forbidden.map((pattern) => task(pattern, "forbidden")),
    ...rule.required.map((pattern) => task(pattern, rule.everyFile ? "in-every-file" : "in-any-file")),
  ];
}

function unsatisfied({ tasks, outcome }: Pass): Task[] {
  const settled = new Set([...outcome.satisfied, ...outcome.stops.map((stop) => stop.probe)]);
  return tasks.filter((task, index) => task.probe.kind === "in-any-file" && !settled.has(index));
}

function violationAt({ tasks, files }: Pass, { probe, file, line, column, fingerprint }: Hit): Violation {
  const {
    rule,
    pattern,
    probe: { kind },
  } = tasks[probe] as Task;
  const message =
    kind === "forbidden" ? pattern.message : `${pattern.message} (file lacks ${showRegex(pattern.regex)})`;
  return { rule: rule.id, contract: rule.contract, file: files[file] as string, line, column, message, fingerprint };
}

/** No one file is at fault, so it is reported at the rule. */
function missingEverywhere({ rule, pattern }: Task): Violation {
  const message = `${pattern.message} (no file in ${rule.scope.join(", ")} has ${showRegex(pattern.regex)})`;
  const place = { file: rule.contract, line: rule.line, column: 1 };
  return {
    rule: rule.id,
    contract: rule.contract,
    ...place,
    message,
    fingerprint: fingerprintOf(pattern.regex.source),
  };
}

function unscanned({ files, outcome }: Pass): Finding[] {
  const advice = 'If no rule is meant for it, have git ignore it or add "!PATH" to the scopes that cover it.';
  return outcome.skips.map(({ file, code, cause }) =>
    aboutFile(files[file] as string, code, `not scanned: ${cause}. ${advice}`),
  );
}

function runaways({ tasks, files, outcome }: Pass): Finding[] {
  return [...new Map(outcome.stops.map((stop) => [stop.probe, stop])).values()].map(({ probe, file, cause }) => {
    const { rule, pattern } = tasks[probe] as Task;
    const what = `the pattern ${showRegex(pattern.regex)} ran away and was stopped in ${files[file]}: ${cause}.`;
    return aboutRule(rule, "runaway-pattern", `${what} Simplify it, or exclude that file from the scope.`);
  });
}
