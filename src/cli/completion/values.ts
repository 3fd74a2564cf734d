import { ARTIFACT_NAMES } from "../../core/projects/artifacts.ts";
import { listProjects, openProject } from "../../core/projects/catalog.ts";
import type { KindName } from "../../core/projects/entry-kinds.ts";
import { tracedOfKind } from "../../core/projects/lookup.ts";
import { PHASES } from "../../core/projects/project.ts";
import { REVIEW_SUBJECTS, VERDICTS } from "../../core/projects/reviews.ts";
import { AUTONOMY_LEVELS, CONFIG_KEYS } from "../../core/workspace/config-keys.ts";
import { openWorkspace } from "../../core/workspace/workspace.ts";
import type { Invocation } from "../command.ts";
import { SHELLS } from "./scripts.ts";

export interface Candidate {
  readonly word: string;
  readonly about: string;
}

type Source = (invocation: Invocation) => Candidate[];

function oneOf(words: readonly string[]): Source {
  return () => words.map((word) => ({ word, about: "" }));
}

const configKeys: Source = () => Object.entries(CONFIG_KEYS).map(([word, { about }]) => ({ word, about }));

const slugs: Source = ({ cwd }) =>
  listProjects(openWorkspace(cwd)).projects.map(({ slug, name }) => ({ word: slug, about: name }));

function ids(...kinds: readonly KindName[]): Source {
  return ({ cwd, project }) => {
    const files = openProject({ workspace: openWorkspace(cwd), name: project });
    return kinds.flatMap((kind) => {
      if (kind === "milestone")
        return files.plan?.milestones.map(({ id, title }) => ({ word: id, about: title })) ?? [];
      return tracedOfKind(files, kind).flatMap(({ id, text, active }) => (active ? [{ word: id, about: text }] : []));
    });
  };
}

/** Matched against a command's path followed by the name of its argument or option. The first match wins. */
const SOURCES: readonly (readonly [RegExp, Source])[] = [
  [/^(switch|shelve|resume|archive|summary) name|(^| )(--)?project$| slug$/, slugs],
  [/^milestone \S+ id$| (--)?milestone$/, ids("milestone")],
  [/^task rewire --(from|to)$|^task \S+ (id|--supersedes)$| (--depends-on|--task|task)$/, ids("task")],
  [/^task \S+ --from$|^requirement \S+ (id|--supersedes)$/, ids("requirement")],
  [/^requirement \S+ --from$|^decision \S+ (id|--supersedes)$/, ids("decision")],
  [/^(verify|approve) id$/, ids("task", "requirement")],
  [/^(trace|log) id$/, ids("task", "requirement", "decision")],
  [/^config \S+ key$/, configKeys],
  [/ phase$/, oneOf(PHASES)],
  [/ artifact$/, oneOf(ARTIFACT_NAMES)],
  [/^review \S+ --of$/, oneOf(REVIEW_SUBJECTS)],
  [/^review \S+ --verdict$/, oneOf(VERDICTS)],
  [/ --autonomy$/, oneOf(AUTONOMY_LEVELS)],
  [/^completion shell$/, oneOf(SHELLS)],
];

export function valuesFor(path: readonly string[], name: string, invocation: Invocation): Candidate[] {
  const place = [...path, name].join(" ");
  return SOURCES.find(([pattern]) => pattern.test(place))?.[1](invocation) ?? [];
}
