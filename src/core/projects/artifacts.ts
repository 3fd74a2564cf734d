import type { Document } from "../documents/document.ts";
import { frontMatterText } from "../documents/front-matter.ts";
import { parseDocument } from "../documents/parse.ts";
import { firstLine } from "../documents/values.ts";
import { yamlScalar } from "../documents/yaml-edit.ts";
import type { Project } from "./project.ts";

export const ARTIFACT_NAMES = ["brainstorm", "spec", "plan"] as const;
export type ArtifactName = (typeof ARTIFACT_NAMES)[number];

interface SectionRule {
  readonly heading: string;
  readonly level?: 3;
  /** The comment under the heading in a new file. */
  readonly hint?: string;
  /** `present`: validation wants the heading. `filled`: it wants content too. */
  readonly needed?: "present" | "filled";
  /** It holds entries or other sections, so `section set` leaves it alone. */
  readonly container?: true;
}

interface ArtifactRule {
  readonly title: string;
  readonly prefixes: readonly string[];
  readonly sections: readonly SectionRule[];
}

const CLOSING: readonly SectionRule[] = [
  { heading: "Open questions", hint: "what is still undecided; may stay empty", needed: "present" },
  { heading: "Canonical refs", hint: "files and links that this rests on" },
];

export const ARTIFACTS: Readonly<Record<ArtifactName, ArtifactRule>> = {
  brainstorm: {
    title: "Brainstorm",
    prefixes: ["D"],
    sections: [
      { heading: "Current understanding", hint: "the problem and the chosen direction, as they stand now" },
      { heading: "Research", hint: "facts found in the code or outside it" },
      { heading: "Decisions", hint: "written by `specflo decision add`", container: true },
      { heading: "Out of scope / Deferred", hint: "what this project leaves out; needed to advance", needed: "filled" },
      ...CLOSING,
    ],
  },
  spec: {
    title: "Spec",
    prefixes: ["REQ"],
    sections: [
      { heading: "Objective", hint: "the outcome, in a sentence or two" },
      { heading: "Requirements", hint: "written by `specflo requirement add`", container: true },
      { heading: "Boundaries", container: true },
      { heading: "In scope", level: 3, hint: "needed to advance", needed: "filled" },
      { heading: "Out of scope", level: 3, hint: "needed to advance", needed: "filled" },
      ...CLOSING,
    ],
  },
  plan: {
    title: "Plan",
    prefixes: ["T", "M"],
    sections: [
      { heading: "Approach", hint: "how the work is cut, in a sentence or two" },
      { heading: "Global constraints", hint: "rules for every task; each task's brief repeats them" },
      { heading: "Tasks", hint: "written by `specflo task add`", container: true },
      ...CLOSING,
    ],
  },
};

export function artifactText(name: ArtifactName, project: Project, date: string): string {
  const { title, sections } = ARTIFACTS[name];
  const keys = { project: yamlScalar(project.slug), phase: name, status: "draft", created: date, updated: date };
  const blocks = sections.map(
    ({ heading, level = 2, hint }) => `${"#".repeat(level)} ${heading}\n${hint ? `<!-- ${hint} -->\n\n` : ""}`,
  );
  return `${frontMatterText(keys)}\n# ${title}: ${firstLine(project.name)}\n\n${blocks.join("").trimEnd()}\n`;
}

export function parseArtifact(name: ArtifactName, text: string, file: string, allowDuplicates = false): Document {
  const { prefixes } = ARTIFACTS[name];
  return parseDocument(text, file, { isEntry: (prefix) => prefixes.includes(prefix), allowDuplicates });
}
