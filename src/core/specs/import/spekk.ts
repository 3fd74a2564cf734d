import { posix } from "node:path";
import { parsePriority } from "../../projects/project.ts";
import type { Markdown } from "./markdown.ts";
import type { Importer, SourceProject, SourceRequirement, SourceTask } from "./model.ts";
import type { Source } from "./source.ts";

export const spekk: Importer = {
  projects: (source) => source.folders("specs").filter((folder) => isSpec(source, folder)),
  readProject,
  context: [".spekk", "observations"],
};

function isSpec(source: Source, folder: string): boolean {
  const file = source.find(folder, `${posix.basename(folder)}.md`);
  if (file === null) return false;
  return (
    source.find(folder, "assertions") !== null ||
    source.markdown(folder, posix.basename(file))?.frontMatter().has("id") === true
  );
}

interface Assertion {
  readonly id: string;
  readonly status: string;
  readonly keys: ReadonlyMap<string, string>;
  readonly markdown: Markdown;
}

const statusOf = (keys: ReadonlyMap<string, string>): string => keys.get("status")?.toLowerCase() ?? "";

/** Oldest first, as Spekk takes those of one priority. A file with no front matter is no assertion. */
function assertionsOf(source: Source, folder: string): Assertion[] {
  const files = source.files(`${folder}/assertions`).filter((path) => /\.md$/i.test(path));
  const all = files.flatMap((file) => {
    const markdown = source.open(file);
    const keys = markdown.frontMatter();
    const id = (keys.get("id") || posix.parse(file).name).toLowerCase();
    return keys.size === 0 ? [] : { id, status: statusOf(keys), keys, markdown };
  });
  return all.sort((a, b) => (a.keys.get("created") ?? "").localeCompare(b.keys.get("created") ?? ""));
}

const finished = new WeakMap<Source, ReadonlySet<string>>();

function isDoneAnywhere(source: Source, id: string): boolean {
  const read = (): Set<string> => {
    const all = spekk.projects(source).flatMap((folder) => assertionsOf(source, folder));
    return new Set(all.flatMap((assertion) => (assertion.status === "done" ? assertion.id : [])));
  };
  return finished.getOrInsertComputed(source, read).has(id);
}

function readProject(source: Source, folder: string): SourceProject {
  const name = posix.basename(folder);
  const spec = source.markdown(folder, `${name}.md`);
  const keys = spec?.frontMatter() ?? new Map<string, string>();
  const assertions = assertionsOf(source, folder);
  const own = new Set(assertions.map(({ id }) => id));
  const gaps: string[] = [];

  const tasks = assertions.map(({ id, status, keys: fields, markdown }): SourceTask => {
    const needs =
      fields
        .get("depends-on")
        ?.toLowerCase()
        .match(/[^\s,]+/g) ?? [];
    const elsewhere = needs.filter((needed) => !own.has(needed));
    for (const needed of elsewhere) gaps.push(`${id} depends on ${needed}, which is not in this spec.`);
    const waitsFor = elsewhere.find((needed) => !isDoneAnywhere(source, needed));
    const isDraft = status === "draft" || statusOf(keys) === "draft";
    return {
      key: id,
      text: markdown.title || id,
      done: status === "done",
      blocked: isDraft ? "A draft in Spekk" : waitsFor && `It waits for ${waitsFor}, of another spec`,
      acceptance: markdown.prose(/^success criteria$/i),
      note: status === "failed" || status === "in_progress" ? `Its status in Spekk was ${status}.` : "",
      cites: [id],
      dependsOn: needs.filter((needed) => own.has(needed)),
      files: fields.get("anchors")?.split(", ").filter(Boolean),
      priority: parsePriority(fields.get("priority") ?? null),
    };
  });
  const branches = new Set(
    assertions.flatMap((item) => (item.status === "done" ? [] : (item.keys.get("branch") ?? "main"))),
  );
  const hasWork = tasks.some(({ done, blocked }) => done || !blocked?.includes("draft"));
  const title = spec?.sections.find(({ level }) => level === 1);
  return {
    name,
    phase: hasWork ? "execute" : tasks.length > 0 ? "spec" : "brainstorm",
    created: keys.get("created")?.slice(0, 10),
    priority: parsePriority(keys.get("priority") ?? null),
    branch: branches.size === 1 && !branches.has("main") ? [...branches][0] : undefined,
    prose: [["brainstorm", "Current understanding", spec && title ? spec.body(title).replace(/^(?=##+ )/gm, "#") : ""]],
    decisions: [],
    requirements: assertions.map(requirementOf),
    tasks,
    gaps,
  };
}

function requirementOf({ id, keys, markdown }: Assertion): SourceRequirement {
  const [title] = markdown.sections;
  const whole = title ? markdown.body(title) : "";
  const claim = markdown.prose(/^(?:what must be true|description)$/i);
  return {
    key: id,
    text: markdown.title || id,
    // The criteria are the task's too, but only a requirement outlasts the project.
    acceptance: claim ? `${claim}\n\n${markdown.prose(/^success criteria$/i)}`.trim() : whole,
    scenarios: [],
    priority: parsePriority(keys.get("priority") ?? null),
  };
}
