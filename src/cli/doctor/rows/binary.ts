import { realpathSync } from "node:fs";
import { BUILD } from "../../../core/release/build-facts.ts";
import { ownerOf } from "../../../core/release/owners.ts";
import { VERSION } from "../../../core/version.ts";
import { type DoctorRow, type Finding, ok } from "../row.ts";

export default {
  name: "binary",
  order: 10,
  examine(): Finding[] {
    if (!BUILD) return [ok(`specflo ${VERSION}, run from source`)];
    const self = realpathSync(process.execPath);
    const owner = ownerOf(self);
    return [ok(`specflo ${VERSION} for ${BUILD.platform} at ${self}${owner ? `, installed by ${owner.name}` : ""}`)];
  },
} satisfies DoctorRow;
