import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import * as t from "typanion";
import { decodeLine } from "../agents/json-lines.ts";
import { VERSION } from "../version.ts";
import { EXTENSION_SOURCE } from "./extension-source.ts";
import { isFolder, type Places, type Scope } from "./places.ts";
import { isLater, isLink, type Step, withBackup } from "./step.ts";
import { ownFolder } from "./table.ts";
import { harnessNamed } from "./targets.ts";

export const PI = harnessNamed("pi");
const SUBJECT = "pi extension";
const STAMP_FILE = ".specflo-extension.json";
const isStamp = t.isPartial({
  installer: t.isLiteral("specflo"),
  content_hash: t.isString(),
  source_version: t.isString(),
});

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

// The manifest has no `"type": "module"`, under which pi's /reload would keep running the old code.
const FILES: ReadonlyMap<string, string> = new Map([
  ["index.js", EXTENSION_SOURCE],
  ["package.json", json({ name: "specflo", private: true, pi: { extensions: ["./index.js"] } })],
]);

export type ExtensionState = "absent" | "current" | "newer" | "stale" | "edited" | "linked" | "foreign";

export function extensionFolder(scope: Scope, places: Places): string {
  return join(ownFolder(PI, scope, places), "extensions", "specflo");
}

export function extensionState(folder: string): ExtensionState {
  if (isLink(folder)) return "linked";
  if (!existsSync(folder)) return "absent";
  if (!isFolder(folder)) return "foreign";
  const entries = [...new Bun.Glob("**").scanSync({ cwd: folder, dot: true, onlyFiles: false })];
  // Dotfile managers link file by file.
  if (entries.some((name) => isLink(join(folder, name)))) return "linked";
  const names = entries.filter((name) => !isFolder(join(folder, name))).map((name) => name.replaceAll("\\", "/"));
  if (names.length === 0) return "absent";
  const stamp = names.includes(STAMP_FILE) ? decodeLine(readFileSync(join(folder, STAMP_FILE), "utf8").trim()) : null;
  if (!isStamp(stamp)) return "foreign";
  const content = names.filter((name) => name !== STAMP_FILE && name !== ".DS_Store");
  const hash = hashOf(new Map(content.map((name) => [name, readFileSync(join(folder, name), "utf8")])));
  if (hash === hashOf(FILES)) return "current";
  if (hash !== stamp.content_hash) return "edited";
  return isLater(stamp.source_version) ? "newer" : "stale";
}

export function planExtensionInstall(path: string, force: boolean): Step {
  const state = extensionState(path);
  if (state === "current") return { subject: SUBJECT, path, outcome: "current" };
  if (state === "linked") return kept(path, "It is or holds a symlink, so it is yours to update.");
  if ((state === "foreign" || state === "newer") && !force) {
    const origin = state === "newer" ? "A later specflo installed it." : "specflo did not install it.";
    return kept(path, `${origin} \`specflo extension install --force\` replaces it.`);
  }
  const outcome = state === "absent" ? "installed" : "updated";
  const step: Step = { subject: SUBJECT, path, outcome, apply: () => replaceFolder(path) };
  return state === "edited" || state === "foreign" ? withBackup(step, path) : step;
}

export function planExtensionUninstall(path: string, force: boolean): Step {
  const state = extensionState(path);
  if (state === "absent") return { subject: SUBJECT, path, outcome: "absent" };
  if (state === "linked" || state === "foreign") return kept(path, "specflo did not install it.");
  if (state === "edited" && !force) return kept(path, "It has been edited. --force removes it.");
  const step: Step = { subject: SUBJECT, path, outcome: "removed", apply: () => rmSync(path, { recursive: true }) };
  return state === "edited" ? withBackup(step, path) : step;
}

function kept(path: string, note: string): Step {
  return { subject: SUBJECT, path, outcome: "kept", note };
}

/** The Python specflo's hash, so that its untouched copy reads as stale. A checkout with CRLF is not an edit. */
function hashOf(files: ReadonlyMap<string, string>): string {
  const hasher = new Bun.SHA256();
  for (const [name, text] of [...files].sort(([a], [b]) => (a < b ? -1 : 1))) {
    hasher.update(`${name}\0`);
    hasher.update(Bun.SHA256.hash(text.replaceAll("\r\n", "\n")));
    hasher.update("\0");
  }
  return `sha256:${hasher.digest("hex")}`;
}

/** pi refuses to start on a half-written extension, and ignores dot-folders, so the new copy is made in one. */
function replaceFolder(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  const staging = mkdtempSync(join(dirname(path), ".specflo-"));
  try {
    const next = join(staging, "next");
    const origin = { installer: "specflo", installer_version: VERSION, source_package: "specflo" };
    const stamp = json({ content_hash: hashOf(FILES), ...origin, source_version: VERSION });
    mkdirSync(next);
    for (const [name, text] of new Map(FILES).set(STAMP_FILE, stamp)) writeFileSync(join(next, name), text);
    if (existsSync(path)) renameSync(path, join(staging, "previous"));
    renameSync(next, path);
  } finally {
    rmSync(staging, { recursive: true });
  }
}
