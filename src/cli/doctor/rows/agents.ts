import { join } from "node:path";
import { autoConfirmPatterns } from "../../../core/agents/settings.ts";
import { attempt, SpecfloError } from "../../../core/errors.ts";
import { readUserConfig, userConfigFolder } from "../../../core/workspace/user-config.ts";
import { type DoctorRow, editCommand, type Finding, fault, ok } from "../row.ts";

export default {
  name: "agents",
  examine(): Finding[] {
    // A file that cannot be parsed at all is the config row's to report.
    if (attempt(readUserConfig) instanceof SpecfloError) return [];
    const patterns = attempt(autoConfirmPatterns);
    if (patterns instanceof SpecfloError) {
      return [fault(patterns.message, editCommand(join(userConfigFolder(), "config.yaml")))];
    }
    return patterns.length === 0 ? [] : [ok(`dialogs approved unasked: ${JSON.stringify(patterns)}`)];
  },
} satisfies DoctorRow;
