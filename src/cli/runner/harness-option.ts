import { firstLine } from "../../core/documents/values.ts";
import { usageError } from "../../core/errors.ts";
import { DRIVEN_NAMES, type DrivenName, drivenName } from "../../core/harnesses/drivers/table.ts";

export const HARNESS_HELP = "The harness (default: the routing's, or the first installed)";

export function namedHarness(typed: string | undefined): DrivenName | undefined {
  const name = typed === undefined ? undefined : drivenName(typed);
  if (typed === undefined || name) return name;
  throw usageError(`--harness must be one of ${DRIVEN_NAMES.join(", ")}, not "${firstLine(typed, 40)}".`);
}
