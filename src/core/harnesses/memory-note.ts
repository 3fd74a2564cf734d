import { existsSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../workspace/files.ts";
import { findBlock, withBlock } from "./marked-block.ts";
import { MEMORY_SNIPPET } from "./memory-snippet.ts";
import { physicalPath } from "./places.ts";
import { fileStep, type Step, withBackup } from "./step.ts";
import type { Harness } from "./table.ts";

const MARKERS = { begin: "<!-- specflo:begin -->", end: "<!-- specflo:end -->", markdown: true };
const SHARED = "AGENTS.md";
const CLAUDE = "CLAUDE.md";

/** The fewest files that get the note to every one of these harnesses. */
export function memoryFilesFor(harnesses: readonly Harness[], root: string): string[] {
  const lists = harnesses.length > 0 ? harnesses.map(({ memoryFiles }) => memoryFiles) : [[SHARED, CLAUDE]];
  const paths = lists.map((names) => join(root, fileRead(names, root)));
  return [...new Map(paths.map((path) => [physicalPath(path), path])).values()];
}

function fileRead(names: readonly string[], root: string): string {
  const present = names.find((name) => existsSync(join(root, name)));
  // A new CLAUDE.md would hide AGENTS.md from Claude Code, so the shared name is the one to create.
  if (present === undefined) return names.find((name) => name === SHARED) ?? names[0] ?? SHARED;
  const importsShared = /^\s*@(\.\.?\/)?AGENTS\.md\s*$/m.test(readText(join(root, present)) ?? "");
  return importsShared && existsSync(join(root, SHARED)) ? SHARED : present;
}

export function planNote(path: string, root: string): Step {
  const before = readText(path);
  // A new AGENTS.md hides CLAUDE.md from pi, opencode and Hermes.
  const hides = path === join(root, SHARED) && existsSync(join(root, CLAUDE));
  const start = before ?? (hides ? `Read ${CLAUDE} too: it holds this repo's instructions.\n` : "");
  const replaces = findBlock(start, MARKERS, path) !== null;
  const after = withBlock(start, MARKERS, MEMORY_SNIPPET, path);
  const step = fileStep({ subject: "note", path, outcome: replaces ? "updated" : "installed" }, before, after);
  return step.outcome === "updated" ? withBackup(step, path) : step;
}
