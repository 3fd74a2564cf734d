import { posix } from "node:path";
import { type Checkbox, checkboxes, numbered, numbersIn } from "./checkboxes.ts";
import { decisionsIn } from "./decisions.ts";
import { headline, itemsOf, itemText, joinLines, type Markdown, plain } from "./markdown.ts";
import type { Importer, SourceProject, SourceRequirement, SourceTask } from "./model.ts";
import type { Source } from "./source.ts";

// Headings and labels get translated, so these go by level, number and shape.
const REQUIREMENT = /^(?:[^\d:：]{0,40}?(\d+)\s*(?:[-:：.\u2010-\u2015]\s*|$)|requirement\s+(\d+)\s+)(.*)$/i;
const LINK = /^\s*(?:[-*+\u2022\u2013]\s+)?[_*]{1,2}([^:：_*]{1,40})[:：][_*]{0,2}\s*(.*?)[_*]{0,4}$/;
const CRITERIA = /(?<![\d.])(\d+)(?:\.\d+)?(?:\s*[-\u2010-\u2015]\s*(\d+)(?:\.\d+)?)?(?![\d.]*\d)/g;
const ONLY_NUMBERS = /^[\d\s.,、\u2010-\u2015-]+$/;
/** Labels whose numbers are no requirements. */
const MEASURE = /estimat|effort|priorit|points|hours|days|size|phase|sprint|wave/i;

export const kiro: Importer = {
  projects: (source) =>
    source
      .folders(".kiro/specs")
      .filter((folder) =>
        ["requirements", "bugfix", "design", "tasks"].some((name) => source.find(folder, `${name}.md`)),
      ),
  readProject,
  context: [".kiro/steering"],
};

function readProject(source: Source, folder: string): SourceProject {
  const [spec, bugfix, design = null, research = null, list = null] = [
    "requirements",
    "bugfix",
    "design",
    "research",
    "tasks",
  ].map((name) => source.markdown(folder, `${name}.md`));
  const requirements = spec ? numberedRequirements(spec) : bugfix ? behaviours(bugfix) : [];
  const tasks = nest(checkboxes(list).map(taskOf));
  const written = spec ?? bugfix;
  const nonGoals = design?.prose(/^non.?goals$/i) ?? "";
  return {
    name: posix.basename(folder),
    phase: tasks.some(({ done }) => done)
      ? "execute"
      : tasks.length > 0 || (design && written)
        ? "plan"
        : written
          ? "spec"
          : "brainstorm",
    prose: [
      ["brainstorm", "Current understanding", written?.prose(/^(?:project description|current behavior)/i) ?? ""],
      ["brainstorm", "Out of scope", nonGoals],
      ["spec", "Objective", written?.prose(/^introduction$/i) ?? ""],
      ["spec", "Out of scope", nonGoals],
    ],
    decisions: [...decisionsIn(research), ...decisionsIn(design)],
    requirements,
    tasks,
  };
}

function numberedRequirements(spec: Markdown): SourceRequirement[] {
  return spec.sections.flatMap((section) => {
    const [, marked, number = marked, title] = (section.level === 3 && REQUIREMENT.exec(section.title)) || [];
    if (number === undefined) return [];
    const lines = spec.under(section);
    const criteria = itemsOf(lines, /^ {0,2}\d+(?:\.\d+)?[.)]?\s+(.*)$/);
    const lead = lines.filter(
      ({ start, text }) => start < (criteria[0]?.start ?? section.end) && !text.startsWith("#"),
    );
    const story = joinLines(lead).replace(/^\*\*[^*]{1,40}\*\*\s*[:：]?\s*/, "");
    const scenarios = criteria.map((item) => plain(itemText(item)));
    return {
      key: String(Number(number)),
      text: title || headline(story) || section.title,
      acceptance: story,
      scenarios,
    };
  });
}

/** Of a bugfix's three lists the first is the defect, which is nothing to keep true. */
function behaviours(bugfix: Markdown): SourceRequirement[] {
  return bugfix.sections.flatMap((section) => {
    const items = section.level === 3 ? itemsOf(bugfix.under(section), /^\W{0,4}(\d+)\.\d+\W*\s(.*)$/) : [];
    const key = items[0]?.match[1];
    if (key === undefined || key === "1") return [];
    const scenarios = items.map((item) => plain(itemText(item)));
    return {
      key,
      text: `${section.title}: ${headline(scenarios[0] ?? "")}`,
      acceptance: scenarios[0] ?? "",
      scenarios,
    };
  });
}

interface NumberedTask extends SourceTask {
  readonly optional: boolean;
}

function taskOf({ text, done, optional: marked, details, group }: Checkbox, index: number): NumberedTask {
  const { number, starred, rest } = numbered(text);
  const optional = marked || starred;
  const [cites, dependsOn, files, notes]: [string[], string[], string[], string[]] = [[], [], [], []];
  for (const { text: line, fenced } of details) {
    const [, label = "", value = ""] = LINK.exec(fenced ? "" : line) ?? [];
    const isList = ONLY_NUMBERS.test(value);
    if (/^(?:depends|依存)/i.test(label)) dependsOn.push(...(value.match(/\d+(?:\.\d+)*/g) ?? []));
    else if (/^files?$|ファイル$/i.test(label)) files.push(...value.split(/\s*,\s*/));
    else {
      const isLink = isList
        ? !MEASURE.test(label)
        : /requirements?|要件/i.test(label) || /^requirements? \d/i.test(value);
      if (isLink) cites.push(...requirementsIn(value));
      notes.push(line.trim());
    }
  }
  const note = [optional ? "Optional in the source." : "", ...notes].filter(Boolean).join("\n");
  return {
    key: number ?? `#${index + 1}`,
    text: rest.replace(/^\(P\)\s*|\s*\(P\)$/, ""),
    done,
    optional,
    note,
    group,
    cites,
    dependsOn,
    files,
  };
}

/** A criterion such as `3.1` stands for its requirement. `3.1-5` runs over criteria, and `3-5` over requirements. */
function requirementsIn(value: string): string[] {
  return numbersIn(value.replace(/(\d\.\d+)\s*[-\u2010-\u2015]\s*\d+(?![\d.])/g, "$1"), CRITERIA).map(String);
}

/** A task is done when those numbered under it are, so it waits for them. */
function nest(tasks: readonly NumberedTask[]): SourceTask[] {
  const children = Map.groupBy(
    tasks.filter(({ key, optional }) => key.includes(".") && !optional),
    ({ key }) => key.slice(0, key.lastIndexOf(".")),
  );
  return tasks.map((task) => ({
    ...task,
    dependsOn: [...task.dependsOn, ...(children.get(task.key) ?? []).map(({ key }) => key)],
  }));
}
