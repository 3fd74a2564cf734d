import { join } from "node:path";
import * as t from "typanion";
import { fingerprint } from "../documents/fingerprint.ts";
import { readText } from "../workspace/files.ts";
import { replaceFile } from "../workspace/replace-file.ts";
import { privateFolder } from "../workspace/writer.ts";

// How each living check last ended in this checkout. It lies beside the logs, so a run dirties no tracked file.
const FILE = "living-results.json";

export interface LastResult {
  readonly passed: boolean;
  readonly at: string;
}

type Results = Readonly<Record<string, LastResult>>;

function readResults(root: string): Results {
  const isResults = t.isRecord(t.isObject({ passed: t.isBoolean(), at: t.isString() }));
  try {
    const value: unknown = JSON.parse(readText(join(root, ".specflo", "logs", FILE)) ?? "{}");
    return isResults(value) ? value : {};
  } catch {
    return {};
  }
}

export function saveResults(root: string, results: readonly { command: string; passed: boolean }[]): void {
  const at = new Date().toISOString();
  const fresh = Object.fromEntries(results.map(({ command, passed }) => [fingerprint(command), { passed, at }]));
  const text = JSON.stringify({ ...readResults(root), ...fresh });
  replaceFile(join(privateFolder(root, "logs"), FILE), text, { durable: false });
}

/** Answers for a requirement's checks together: a failure if there was one, and null unless all have run. */
export function lastResults(root: string): (checks: readonly string[]) => LastResult | null {
  const results = readResults(root);
  return (checks) => {
    const known = checks.map((command) => results[fingerprint(command)]);
    return known.find((result) => result?.passed === false) ?? (known.every(Boolean) ? known[0] : null) ?? null;
  };
}
