import { attempt, SpecfloError } from "../../../core/errors.ts";
import { activeIn, readAreas } from "../../../core/specs/store.ts";
import { openWorkspace } from "../../../core/workspace/workspace.ts";
import { counted } from "../../contracts/check-formats.ts";
import { type DoctorRow, type Finding, fault, ok } from "../row.ts";

export default {
  name: "living specs",
  examine({ cwd }): Finding[] {
    const workspace = attempt(() => openWorkspace(cwd));
    if (workspace instanceof SpecfloError) return [];
    const { areas, broken } = readAreas(workspace);
    if (broken.length > 0) return broken.map(({ message }) => fault(message, "specflo drift"));
    const count = counted(areas.flatMap(activeIn).length, "requirement");
    return areas.length === 0 ? [] : [ok(`${count} in ${workspace.config.specs_dir}`)];
  },
} satisfies DoctorRow;
