import type { Statement } from "./area.ts";

/** Whether the commands that `passed` prove a statement. `suite` stands in for one that has files and no check. */
export function isProvenBy({ checks, files }: Statement, passed: ReadonlySet<string>, suite: string | null): boolean {
  if (checks.length > 0) return checks.every((check) => passed.has(check));
  return files.length > 0 && suite !== null && passed.has(suite);
}
