import { placesAt, SCOPES } from "../../../core/harnesses/places.ts";
import { harnessNamed, isFound } from "../../../core/harnesses/targets.ts";
import { shortPath } from "../../harnesses/short-path.ts";
import { type DoctorRow, type Finding, ok, warning } from "../row.ts";

const TROUBLE = { stale: "is out of date", edited: "has been edited", foreign: "was not installed by specflo" };

export default {
  name: "extension",
  order: 70,
  async examine({ cwd }): Promise<Finding[]> {
    const places = placesAt(cwd);
    if (!isFound(harnessNamed("pi"), places)) return [];
    const { extensionFolder, extensionState } = await import("../../../core/harnesses/extension-install.ts");
    const findings = SCOPES.flatMap((scope) => {
      const folder = extensionFolder(scope, places);
      const state = extensionState(folder);
      if (state === "absent") return [];
      if (state === "current" || state === "newer" || state === "linked") return [ok(shortPath(folder, places))];
      const flags = `${scope === "project" ? " --scope project" : ""}${state === "foreign" ? " --force" : ""}`;
      return [warning(`${shortPath(folder, places)} ${TROUBLE[state]}.`, `specflo extension install${flags}`)];
    });
    return findings.length > 0 ? findings : [warning("pi has no specflo extension.", "specflo extension install")];
  },
} satisfies DoctorRow;
