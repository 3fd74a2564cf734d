// Most tasks of a long plan are the same in every version, and a merge need not read those.
import type { Layout, Tree } from "./layout.ts";
import { eachVersion, type Versions } from "./sides.ts";

/** The files as a merge reads them. */
export interface View {
  readonly trees: Versions<Tree>;
  readonly current: Tree;
  readonly unfold: (path: string, text: string) => string;
}

export function foldPlans({ roleOf }: Layout, trees: Versions<Tree>, current: Tree): View {
  const view = { trees: eachVersion((version) => new Map(trees[version])), current: new Map(current) };
  const all = [...Object.values(view.trees), view.current];
  const folds = new Map<string, Folded>();
  for (const path of trees.base.keys()) {
    if (roleOf(path) !== "plan" || !all.every((tree) => tree.has(path))) continue;
    const folded = foldSharedTasks(all.map((tree) => tree.get(path) ?? ""));
    for (const [index, text] of folded.texts.entries()) all[index]?.set(path, text);
    folds.set(path, folded);
  }
  return { ...view, unfold: (path, text) => folds.get(path)?.unfold(text) ?? text };
}

export interface Folded {
  readonly texts: readonly string[];
  /** Puts the tasks back into a text that was merged from `texts`. */
  readonly unfold: (merged: string) => string;
}

const CUT = "\n### T-";
/** A heading, a fence or a comment bears on how the lines after it are read. */
const REACHES_ON = /\n[ \t]*[#`~<>]|-->/;
const MARK = "\uFFFF";
const TWICE = -1;

/** Where tasks follow each other unchanged in every text, one line stands in for all but the first and last. */
export function foldSharedTasks(texts: readonly string[]): Folded {
  if (texts.some((text) => text.includes(MARK))) return { texts, unfold: (merged) => merged };
  const plans = texts.map((text) => new Tasks(text));
  const runs = sharedRuns(plans).filter(({ length }) => length > 2);
  const inner = (version: number, { starts, length }: Run): [start: number, end: number] => {
    const [first, offsets] = [starts[version] ?? 0, plans[version]?.offsets];
    return [offsets?.[first + 1] ?? 0, offsets?.[first + length - 1] ?? 0];
  };
  const fold = (text: string, version: number): string => {
    const cuts = runs.map((run, index) => [...inner(version, run), index] as const).sort(([a], [b]) => a - b);
    let [kept, at] = ["", 0];
    for (const [start, end, index] of cuts) {
      kept += `${text.slice(at, start)}\n${MARK}${index}${MARK}`;
      at = end;
    }
    return kept + text.slice(at);
  };
  const hidden = runs.map((run) => texts[0]?.slice(...inner(0, run)));
  return {
    texts: texts.map(fold),
    unfold: (merged) => merged.replace(/\n\uFFFF(\d+)\uFFFF/g, (_, index: string) => hidden[Number(index)] ?? ""),
  };
}

/** A text cut before each task's heading. */
class Tasks {
  readonly offsets: number[] = [];
  /** The place of each task, by its number. */
  readonly places = new Map<number, number>();

  constructor(private readonly text: string) {
    for (let at = text.indexOf(CUT); at !== -1; at = text.indexOf(CUT, at + CUT.length)) {
      const number = Number.parseInt(text.slice(at + CUT.length, at + CUT.length + 10), 10);
      this.places.set(number, this.places.has(number) ? TWICE : this.offsets.length);
      this.offsets.push(at);
    }
  }

  textAt(place: number): string {
    return this.text.slice(this.offsets[place], this.offsets[place + 1]);
  }
}

interface Run {
  /** The place of its first task in each version. */
  readonly starts: readonly number[];
  length: number;
}

function sharedRuns(plans: readonly Tasks[]): Run[] {
  const runs: Run[] = [];
  const [first] = plans;
  let highest = 0;
  first?.places.forEach((place, number) => {
    // An ID that a version has twice is for the merge to see.
    const starts = plans.map(({ places }) => places.get(number) ?? TWICE);
    if (starts.includes(TWICE)) return;
    const text = first.textAt(place);
    if (REACHES_ON.test(text.slice(1)) || plans.some((plan, version) => plan.textAt(starts[version] ?? 0) !== text))
      return;
    const run = runs.at(-1);
    // Numbers rise within a run, so the highest, from which new ones are counted, stays in view.
    if (run && number > highest && run.starts.every((start, version) => start + run.length === starts[version]))
      run.length++;
    else runs.push({ starts, length: 1 });
    highest = number;
  });
  return runs;
}
