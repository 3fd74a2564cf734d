import { posix } from "node:path";
import type { Section } from "../../documents/document.ts";
import { applySplices } from "../../documents/lines.ts";
import { unreadable } from "../../errors.ts";
import { areaFor } from "../area-name.ts";
import { checkboxes, numbered } from "./checkboxes.ts";
import { decisionsIn } from "./decisions.ts";
import { labelled, looseKeys, type Markdown } from "./markdown.ts";
import type { Importer, SourceArea, SourceProject, SourceRequirement } from "./model.ts";
import { type Block, namedInBullets, requirementBlocks } from "./openspec-blocks.ts";
import type { Source } from "./source.ts";

const [CHANGES, ARCHIVE, SPECS] = ["openspec/changes", "openspec/changes/archive", "openspec/specs"];
const OPERATION = /^(added|modified|removed|renamed)\s+requirements?$/i;

const specFiles = (source: Source, folder: string): string[] =>
  source.files(folder).filter((path) => /\/spec\.md$/i.test(path));

export const openspec: Importer = {
  projects: (source) =>
    [...source.folders(CHANGES).filter((folder) => folder !== ARCHIVE), ...source.folders(ARCHIVE)].filter(
      (folder) => source.files(folder).length > 0,
    ),
  readProject,
  areas: (source) => specFiles(source, SPECS),
  readArea,
  context: ["openspec/project.md", "openspec/config.yaml", "openspec/schemas", SPECS],
};

function requirementOf({ name, text, scenarios }: Pick<Block, "name" | "text" | "scenarios">): SourceRequirement {
  return { key: name, text: name, acceptance: text, scenarios };
}

function readArea(source: Source, file: string): SourceArea {
  const markdown = source.open(file);
  const blocks = requirementBlocks(markdown);
  const headings = markdown.sections.filter(({ level, title }) => level === 1 || /^requirements$/i.test(title));
  const cuts = [...blocks, ...headings.map(({ start, bodyStart }) => ({ start, end: bodyStart }))];
  return {
    name: areaFor(posix.dirname(posix.relative(SPECS, file))),
    prose: applySplices(
      markdown.text,
      cuts.map(({ start, end }) => ({ start, end, text: "" })),
    ).trim(),
    requirements: blocks.map(requirementOf),
  };
}

function readProject(source: Source, folder: string): SourceProject {
  const isArchived = posix.dirname(folder) === ARCHIVE;
  const [, date = "", undated] = (isArchived && /^(\d{4}-\d\d-\d\d)-(.+)$/.exec(posix.basename(folder))) || [];
  const [proposal, design, list] = ["proposal.md", "design.md", "tasks.md"].map((name) =>
    source.markdown(folder, name),
  );
  const deltas = specFiles(source, `${folder}/specs`);
  const requirements = deltas.flatMap((file) => {
    const capability = posix.dirname(posix.relative(`${folder}/specs`, file));
    const area = areaFor(capability);
    const spec = isArchived ? null : source.markdown(`${SPECS}/${capability}`, "spec.md");
    const standing = new Map((spec ? requirementBlocks(spec) : []).map((block) => [block.name, requirementOf(block)]));
    return readDelta(source.open(file), isArchived).map((item) => ({
      ...item,
      area,
      key: `${area}: ${item.key}`,
      standing: standing.get(item.delta?.title ?? ""),
    }));
  });
  const tasks = checkboxes(list ?? null).map(({ text, done, detailText, group }, index) => {
    const { number, rest } = numbered(text);
    return { key: number ?? `#${index + 1}`, text: rest, done, note: detailText, group, cites: [], dependsOn: [] };
  });
  const begun = tasks.some(({ done }) => done) || source.find(folder, "implement-report.md") !== null;
  const nonGoals = design ? labelled(design.lines, /^non.?goals$/i).join("\n") || design.prose(/^non.?goals$/i) : "";
  return {
    name: undated ?? posix.basename(folder),
    phase:
      tasks.length > 0 ? (begun ? "execute" : "plan") : deltas.length > 0 ? (design ? "plan" : "spec") : "brainstorm",
    created: looseKeys(source.text(`${folder}/.openspec.yaml`) ?? "").get("created") ?? (date || undefined),
    archived: isArchived ? date : undefined,
    prose: [
      ["brainstorm", "Current understanding", proposal?.prose(/^why$/i) ?? ""],
      ["brainstorm", "Research", design?.prose(/^context$/i) ?? ""],
      ["brainstorm", "Out of scope", nonGoals],
      ["brainstorm", "Open questions", design?.prose(/^open questions$/i) ?? ""],
      ["spec", "In scope", proposal?.prose(/^what changes$/i) ?? ""],
      ["spec", "Out of scope", nonGoals],
    ],
    decisions: decisionsIn(design ?? null),
    requirements,
    tasks,
  };
}

/** An archived change is history, so what it says need not be fit to apply. */
function readDelta(markdown: Markdown, isHistory: boolean): SourceRequirement[] {
  const operation = (section: Section | null): string => OPERATION.exec(section?.title ?? "")?.[1]?.toLowerCase() ?? "";
  const bulletsUnder = (name: string): ReturnType<typeof namedInBullets> =>
    markdown.sections
      .filter((section) => section.level === 2 && operation(section) === name)
      .flatMap((section) => namedInBullets(markdown.under(section)));
  const refuse = (at: number, cause: string): void => {
    if (!isHistory) throw unreadable(markdown.place(at), null, `${cause} Mend it, then import again.`);
  };

  const oldNames = new Map<string, string>();
  const renames = bulletsUnder("renamed");
  for (let index = 0; index < renames.length; index += 2) {
    const [from, to] = [renames[index], renames[index + 1]];
    if (from?.label === "from" && to?.label === "to") oldNames.set(to.name, from.name);
    else refuse(from?.start ?? 0, "each FROM needs a TO after it.");
  }
  const seen = new Set<string>();
  const blocks = requirementBlocks(markdown).map((block): SourceRequirement => {
    const verb = ({ added: "adds", modified: "modifies", removed: "removes" } as const)[operation(block.under)];
    if (!verb) refuse(block.start, "this requirement is under no ADDED, MODIFIED or REMOVED Requirements heading.");
    if (seen.has(block.name)) refuse(block.start, "this requirement is named twice.");
    seen.add(block.name);
    const title = (verb === "modifies" && oldNames.get(block.name)) || block.name;
    if (title !== block.name) oldNames.delete(block.name);
    return { ...requirementOf(block), delta: { verb: verb ?? "adds", title } };
  });
  const bare = (name: string, delta: SourceRequirement["delta"]): SourceRequirement => ({
    ...requirementOf({ name, text: "", scenarios: [] }),
    delta,
  });
  return [
    ...blocks,
    ...bulletsUnder("removed").flatMap(({ name }) =>
      seen.has(name) ? [] : bare(name, { verb: "removes", title: name }),
    ),
    ...[...oldNames].map(([name, title]) => bare(name, { verb: "renames", title })),
  ];
}
