import { accessSync, constants } from "node:fs";
import { dirname, join } from "node:path";
import { MAX_SETTINGS_BYTES } from "../../documents/limits.ts";
import { BOM } from "../../documents/lines.ts";
import { SpecfloError } from "../../errors.ts";
import { readText } from "../../workspace/files.ts";
import { type Places, physicalPath } from "../places.ts";
import { fileStep, isLink, type Step } from "../step.ts";
import { HARNESSES, type Harness, ownFolder } from "../table.ts";
import type { Target } from "../targets.ts";
import { parseObject } from "./json-edit.ts";
import { handlersOf, withHook, withoutHook } from "./settings-edit.ts";
import type { Wiring } from "./wiring.ts";

export const HOOKED_HARNESSES: readonly Harness[] = HARNESSES.filter(({ hooks }) => hooks);

export function hookFile({ harness, scope }: Target, places: Places): string {
  if (harness.hooks) return join(ownFolder(harness, scope, places), harness.hooks.file);
  const advice =
    harness.name === "pi"
      ? "Run `specflo extension install`."
      : "`specflo hook print` shows a wiring to adapt, and `specflo hook reseed` prints plain text.";
  throw new SpecfloError("no-hooks", `specflo installs no hook in ${harness.title}. ${advice}`);
}

export function planHookInstall(target: Target, wirings: readonly Wiring[], places: Places): Step {
  const { path, before, text, subject } = settingsFor(target, wirings, places);
  const { title, hooks } = target.harness;
  if (text.startsWith(BOM) && !hooks?.readsBom) {
    throw new SpecfloError("unreadable", `${path} starts with a BOM, so ${title} ignores it. Save it without one.`);
  }
  const handlers = wirings.flatMap((wiring) => handlersOf(text, wiring, path));
  const after = wirings.reduce((edited, wiring) => withHook(edited, wiring, path), text);
  if (after === text && handlers.every(({ ours }) => !ours)) {
    return { subject, path, outcome: "kept", note: "A command of your own runs specflo's hook already." };
  }
  if (before !== null && after !== before) requireWritable(path);
  const outcome = handlers.length > 0 ? "updated" : "installed";
  return { ...fileStep({ subject, path, outcome }, before, after), note: hooks?.consent };
}

export function planHookUninstall(target: Target, wirings: readonly Wiring[], places: Places): Step {
  const { path, before, text, subject } = settingsFor(target, wirings, places);
  const after = wirings.reduce((edited, wiring) => withoutHook(edited, wiring, path), text);
  if (after === text) return { subject, path, outcome: "absent" };
  requireWritable(path);
  return fileStep({ subject, path, outcome: "removed" }, before, after.trim() === "{}" && !isLink(path) ? null : after);
}

/** Whether the file has a handler for the wiring, ours or the user's own. */
export function isWired(target: Target, wiring: Wiring, places: Places): boolean {
  const { path, text } = settingsFor(target, [wiring], places);
  return handlersOf(text, wiring, path).length > 0;
}

/** Whether the file switches off every hook, ours with the rest. */
export function disablesHooks(target: Target, places: Places): boolean {
  const { path, text } = settingsFor(target, [], places);
  return parseObject(text, path).disableAllHooks === true;
}

/** Replacing by rename would get past a read-only mode, or fail late in a folder that a tool such as Nix manages. */
function requireWritable(path: string): void {
  try {
    for (const part of [path, dirname(physicalPath(path))]) accessSync(part, constants.W_OK);
  } catch {
    const advice = "Make it writable, or edit its source by hand: `specflo hook print` shows the entry.";
    throw new SpecfloError("read-only", `${path} is read-only. ${advice}`);
  }
}

interface Settings {
  readonly path: string;
  readonly before: string | null;
  /** An empty object stands in for a missing or blank file. */
  readonly text: string;
  readonly subject: string;
}

function settingsFor(target: Target, wirings: readonly Wiring[], places: Places): Settings {
  const path = hookFile(target, places);
  const before = readText(path, path, MAX_SETTINGS_BYTES);
  const subject = `${target.harness.name} ${wirings.map((wiring) => wiring.subject).join(" and ")}`;
  return { path, before, text: before?.trim() ? before : "{}\n", subject };
}
