import { join } from "node:path";
import { attempt, SpecfloError } from "../../../core/errors.ts";
import { planMergeDriver } from "../../../core/harnesses/hooks/merge-driver.ts";
import { type DoctorRow, editCommand, type Finding, fault, ok, warning } from "../row.ts";

const FIX = "specflo hook install --git";

export default {
  name: "merge-driver",
  order: 80,
  examine({ workspace, repository }): Finding[] {
    if (!workspace || !repository) return [];
    const steps = attempt(() => planMergeDriver(workspace, repository));
    if (steps instanceof SpecfloError)
      return [fault(steps.message, editCommand(join(workspace.root, ".gitattributes")))];
    const [attributes, setting] = steps.map(({ outcome }) => outcome);
    // The driver is optional, so only a half-installed one is worth a word.
    if (attributes === "installed" && setting === "installed") return [];
    if (setting === "installed") return [warning(".gitattributes names a merge driver that this clone lacks.", FIX)];
    if (attributes !== "current") return [warning(".gitattributes does not cover specflo's folders.", FIX)];
    return [ok("git merges artifacts entry by entry")];
  },
} satisfies DoctorRow;
