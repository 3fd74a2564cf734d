import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { counted } from "../../counted.ts";
import { type DoctorRow, type Finding, fault, ok } from "../row.ts";

export default {
  name: "living specs",
  async examine({ workspace }): Promise<Finding[]> {
    if (!workspace || !existsSync(resolve(workspace.root, workspace.config.specs_dir))) return [];
    const { activeIn, readAreas } = await import("../../../core/specs/store.ts");
    const { areas, broken } = readAreas(workspace);
    if (broken.length > 0) return broken.map(({ message }) => fault(message, "specflo drift"));
    const count = counted(areas.flatMap(activeIn).length, "requirement");
    return areas.length === 0 ? [] : [ok(`${count} in ${workspace.config.specs_dir}`)];
  },
} satisfies DoctorRow;
