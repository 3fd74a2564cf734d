import type { ArtifactName } from "../../projects/artifacts.ts";
import type { Phase, Priority } from "../../projects/project.ts";
import type { Source } from "./source.ts";

// What every importer reads another tool's files into. None has a place for a check: no such tool has one to give.

export interface SourceDecision {
  readonly text: string;
  readonly rationale: string;
  readonly file: string;
}

export interface SourceRequirement {
  /** What the source calls it, and what its tasks cite. */
  readonly key: string;
  readonly text: string;
  readonly acceptance: string;
  readonly scenarios: readonly string[];
  readonly priority?: Priority | null;
  readonly area?: string;
  /** What it does to the living requirement of its area that has this title. */
  readonly delta?: { readonly verb: "adds" | "modifies" | "renames" | "removes"; readonly title: string };
  /** What the source's own standing spec says under the delta's title, and so what the delta was written against. */
  readonly standing?: Wording;
}

export type Wording = Pick<SourceRequirement, "acceptance" | "scenarios">;

export interface SourceTask {
  readonly key: string;
  readonly text: string;
  readonly done: boolean;
  readonly acceptance?: string;
  readonly note?: string;
  /** Keys of requirements. */
  readonly cites: readonly string[];
  /** Keys of tasks. */
  readonly dependsOn: readonly string[];
  readonly files?: readonly string[];
  readonly priority?: Priority | null;
  /** Why it cannot be started. */
  readonly blocked?: string;
  readonly group?: SourceGroup | null;
}

export interface SourceGroup {
  readonly title: string;
  readonly exit: readonly string[];
}

export interface SourceProject {
  readonly name: string;
  readonly phase: Phase;
  readonly created?: string;
  /** The date on which the other tool archived it, or "" if its folder gives none. */
  readonly archived?: string;
  readonly priority?: Priority | null;
  readonly branch?: string;
  readonly prose: readonly (readonly [artifact: ArtifactName, heading: string, text: string])[];
  readonly decisions: readonly SourceDecision[];
  readonly requirements: readonly SourceRequirement[];
  readonly tasks: readonly SourceTask[];
  /** What could not be carried over as the source has it. */
  readonly gaps?: readonly string[];
}

export interface SourceArea {
  readonly name: string;
  /** The file less its requirements. */
  readonly prose: string;
  readonly requirements: readonly SourceRequirement[];
}

/** Folders and files are named from the source's top. */
export interface Importer {
  /** The folder of each change or feature. */
  readonly projects: (source: Source) => string[];
  readonly readProject: (source: Source, folder: string) => SourceProject;
  /** The file of each standing spec. */
  readonly areas?: (source: Source) => string[];
  readonly readArea?: (source: Source, file: string) => SourceArea;
  /** Files and folders that belong to no one project, such as a constitution. */
  readonly context: readonly string[];
}
