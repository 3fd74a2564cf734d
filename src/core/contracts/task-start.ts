import { rmSync } from "node:fs";
import { join } from "node:path";
import * as t from "typanion";
import { readText } from "../workspace/files.ts";
import { replaceFile } from "../workspace/replace-file.ts";
import { privateFolder } from "../workspace/writer.ts";
import type { BaselineEntry } from "./baseline.ts";
import type { Contract } from "./model.ts";
import { parseContract } from "./parse-contract.ts";
import { STARTS_FOLDER } from "./presence.ts";
import { fingerprintOf } from "./scan/matching.ts";

export interface TaskKey {
  /** The checkout that holds the plan. */
  readonly root: string;
  readonly slug: string;
  readonly id: string;
}

/** The contracts as a task found them, and all that broke them then, whether excused or not. */
export interface TaskStart {
  readonly folder: string;
  readonly contracts: readonly Contract[];
  readonly entries: readonly BaselineEntry[];
}

function startFile({ root, slug, id }: TaskKey): string {
  return join(privateFolder(root, STARTS_FOLDER), `${fingerprintOf(`${slug}/${id}`)}.json`);
}

/** Contracts that are still as they were are taken from `current`, and not parsed again. */
export function readStart(task: TaskKey, current: Pick<TaskStart, "contracts">): TaskStart | null {
  const text = t.isString();
  const isStored = t.isObject({
    folder: text,
    contracts: t.isArray(t.isObject({ file: text, text })),
    entries: t.isArray(t.isObject({ rule: text, file: text, fingerprint: text })),
  });
  try {
    const stored = t.as(JSON.parse(readText(startFile(task)) ?? ""), isStored, { throw: true });
    return {
      ...stored,
      contracts: stored.contracts.map(
        ({ file, text }) =>
          current.contracts.find((same) => same.file === file && same.text === text) ?? parseContract(file, text),
      ),
    };
  } catch {
    return null;
  }
}

export function writeStart(task: TaskKey, { folder, contracts, entries }: TaskStart): void {
  const stored = {
    folder,
    contracts: contracts.map(({ file, text }) => ({ file, text })),
    entries: entries.map(({ rule, file, fingerprint }) => ({ rule, file, fingerprint })),
  };
  replaceFile(startFile(task), JSON.stringify(stored), { durable: false, mode: 0o600 });
}

export function forgetStart(task: TaskKey): void {
  rmSync(startFile(task), { force: true });
}
