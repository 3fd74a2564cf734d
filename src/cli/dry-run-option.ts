import { Option } from "clipanion";

/** `--dry-run`, which means the same wherever it is. */
export function dryRunOption(): boolean {
  return Option.Boolean("--dry-run", false, { description: "Show what it would do, and change nothing" });
}
