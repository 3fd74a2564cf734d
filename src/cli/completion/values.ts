import { ROLE_NAMES } from "../../core/harnesses/roles/names.ts";
import { ARTIFACT_NAMES } from "../../core/projects/artifacts.ts";
import { listProjects, openProject } from "../../core/projects/catalog.ts";
import type { KindName } from "../../core/projects/entry-kinds.ts";
import { tracedOfKind } from "../../core/projects/lookup.ts";
import { CONFIG_KEYS } from "../../core/workspace/config-keys.ts";
import { openWorkspace } from "../../core/workspace/workspace.ts";
import type { Invocation } from "../command.ts";
import type { Placeholder } from "../help/manual.ts";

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

const SOURCES: Readonly<Record<Placeholder, Source>> = {
  PROJECT: slugs,
  "D-NN": ids("decision"),
  "REQ-NN": ids("requirement"),
  "T-NN": ids("task"),
  "M-NN": ids("milestone"),
  ID: ids("task", "requirement", "decision"),
  KEY: configKeys,
  ARTIFACT: oneOf(ARTIFACT_NAMES),
  ROLE: oneOf(ROLE_NAMES),
};

/** A choice that is not in capitals stands for itself. */
export function valuesFor(placeholder: Placeholder, invocation: Invocation): Candidate[] {
  return placeholder
    .split("|")
    .flatMap((part) => (/[A-Z]/.test(part) ? (SOURCES[part]?.(invocation) ?? []) : { word: part, about: "" }));
}
