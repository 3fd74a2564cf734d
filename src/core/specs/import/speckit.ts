import { posix } from "node:path";
import { parsePriority } from "../../projects/project.ts";
import { type Checkbox, checkboxes, numbersIn } from "./checkboxes.ts";
import { decisionsIn } from "./decisions.ts";
import { headline, itemsOf, itemText, joinLines, labelled, type Markdown, plain } from "./markdown.ts";
import type { Importer, SourceDecision, SourceProject, SourceRequirement, SourceTask } from "./model.ts";
import type { Source } from "./source.ts";

const STORY = /^user\s+story\s+(\d+)\s*[-:.\u2010-\u2015]?\s*(.*?)(?:\(priority\s*:\s*(\w+)\).*)?$/i;
const FUNCTIONAL = /^\s*(?:[-*+\u2022\u2013]\s*)?\*\*(N?FR)[-\u2010-\u2015]?(\d+)([a-z]?)\b([^*]*)\*\*\s*:?\s*(.*)$/i;
const TASK = /^\**T[-\u2010-\u2015]?(\d+)([a-z]?)\b\**[:.]?\s*((?:\[[^\]]{1,20}\](?!\()\s*)*)(.*)$/i;
const TASK_NUMBERS = /\bT-?(\d+)(?:\s*[-\u2010-\u2015]\s*T-?(\d+))?\b/gi;

export const speckit: Importer = {
  projects: (source) =>
    [...source.folders("specs"), ...source.folders(".specify/specs")].filter(
      (folder) => source.find(folder, "spec.md") && (/\/\d[^/]*$/.test(folder) || source.find(".", ".specify")),
    ),
  readProject,
  context: [".specify/memory"],
};

function readProject(source: Source, folder: string): SourceProject {
  const [spec = null, plan, research = null, list = null] = ["spec", "plan", "research", "tasks"].map((name) =>
    source.markdown(folder, `${name}.md`),
  );
  const tasks = checkboxes(list).map(taskOf);
  const questions = spec?.text.match(/\[NEEDS CLARIFICATION[^\]]{0,2000}\]/gi) ?? [];
  const header = (label: RegExp): string => (spec && labelled(spec.lines, label)[0]) ?? "";
  return {
    name: posix.basename(folder),
    phase: tasks.some(({ done }) => done) ? "execute" : plan || tasks.length > 0 ? "plan" : "spec",
    created: /\d{4}-\d\d-\d\d/.exec(header(/^created$/i))?.[0],
    prose: [
      ["brainstorm", "Current understanding", header(/^input$/i)],
      ["spec", "Objective", spec?.prose(/^measurable outcomes/i) ?? ""],
      ["spec", "Out of scope", spec?.prose(/^out of scope/i) ?? ""],
      ["spec", "Open questions", questions.map((question) => `- ${question}`).join("\n")],
      ["plan", "Approach", plan?.prose(/^summary$/i) ?? ""],
    ],
    decisions: [...clarifications(spec), ...decisionsIn(research)],
    requirements: spec ? [...stories(spec), ...functional(spec)] : [],
    tasks,
  };
}

function clarifications(spec: Markdown | null): SourceDecision[] {
  const section = spec?.section(/^clarifications/i);
  const items = spec && section ? itemsOf(spec.under(section), /^\s*[-*+]\s*\**Q\**\s*:\**\s*(.*)$/i) : [];
  return items.flatMap((item) => {
    const [question = "", answer] = plain(itemText(item)).split(/(?:→|->)\s*A\s*:\s*/i, 2);
    return answer === undefined
      ? []
      : { text: answer, rationale: `The answer to: ${question.trimEnd()}`, file: "spec.md" };
  });
}

function stories(spec: Markdown): SourceRequirement[] {
  return spec.sections.flatMap((section) => {
    const [, number, title, priority = ""] = STORY.exec(section.title) ?? [];
    if (number === undefined) return [];
    const lines = spec.under(section);
    const from = lines.findIndex(({ text }) => /^\W*acceptance scenarios/i.test(text));
    const firstLabel = lines.findIndex(({ text }) => /^(?:\*\*|#)/.test(text));
    const story = joinLines(lines.slice(0, firstLabel >>> 0));
    return {
      key: `US${Number(number)}`,
      text: title?.trim() || headline(story),
      acceptance: labelled(lines, /^independent test$/i)[0] ?? story,
      scenarios:
        from === -1
          ? []
          : itemsOf(lines.slice(from + 1), /^ ?(?:\d+[.)]|[-*+])\s+(.*)$/).map((item) => plain(itemText(item))),
      priority: parsePriority(priority),
    };
  });
}

const functionalKey = (kind = "", number = "", letter = ""): string =>
  `${kind.toUpperCase()}-${String(Number(number)).padStart(3, "0")}${letter.toLowerCase()}`;

function functional(spec: Markdown): SourceRequirement[] {
  return itemsOf(spec.lines, FUNCTIONAL).map((item) => {
    const [, kind, number, letter] = item.match;
    const acceptance = itemText(item);
    return { key: functionalKey(kind, number, letter), text: headline(acceptance), acceptance, scenarios: [] };
  });
}

function taskOf({ text: line, done, details, detailText, group }: Checkbox, index: number): SourceTask {
  const [, number, letter = "", tags = "", text = line] = TASK.exec(line) ?? [];
  const detail = (label: RegExp): string => labelled(details, label).join("\n");
  const listed = detail(/^depends on$/i).replace(/\((?:[^()]|\([^()]*\))*\)/g, "");
  const inline = /\((?:depends on|after)\b([^()]*)\)/i.exec(text)?.[1] ?? "";
  const named = Array.from(`${text}\n${detailText}`.matchAll(/\b(N?FR)-(\d+)([a-z]?)\b/gi), ([, ...parts]) =>
    functionalKey(...parts),
  );
  const taskKey = (value: number): string => `T${String(value).padStart(3, "0")}`;
  return {
    key: number === undefined ? `#${index + 1}` : taskKey(Number(number)) + letter.toLowerCase(),
    text,
    done,
    group,
    acceptance: detail(/^(?:ac|acceptance)$/i),
    note: detailText.replace(/^[-*+] \*\*(?:ac|acceptance|files?|depends on)\b\W.*(?:\n[ \t].*)*\n?/gim, "").trim(),
    files: Array.from(
      detail(/^files?$/i)
        .replace(/\s\([^()]*\)/g, "")
        .matchAll(/`([^`\s]*[./][^`\s]*)`/g),
      ([, path = ""]) => path,
    ),
    cites: [...numbersIn(tags, /\bUS\s*(\d+)/gi).map((story) => `US${story}`), ...named],
    dependsOn: numbersIn(`${inline} ${listed}`, TASK_NUMBERS).map(taskKey),
  };
}
