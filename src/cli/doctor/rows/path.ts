import { realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import { BUILD } from "../../../core/release/build-facts.ts";
import { copiesOnPath } from "../../../core/release/path-copies.ts";
import { shellQuote } from "../../../core/workspace/child-process.ts";
import { type DoctorRow, type Finding, fault, ok, warning } from "../row.ts";

function putOnPath(self: string): string {
  const folder = basename(self) === "specflo" || process.platform === "win32" ? shellQuote(dirname(self)) : null;
  if (folder) return `export PATH=${folder}:"$PATH"  # in your shell profile`;
  return `mkdir -p ~/.local/bin && ln -s ${shellQuote(self)} ~/.local/bin/specflo && export PATH=~/.local/bin:"$PATH"`;
}

export default {
  name: "path",
  order: 20,
  examine(): Finding[] {
    if (!BUILD) return [];
    const self = realpathSync(process.execPath);
    const copies = copiesOnPath(self);
    const rank = copies.findIndex(({ same }) => same);
    const others = copies.flatMap(({ path, same, remove }, index) => {
      if (same) return [];
      return rank === -1 || index < rank
        ? [fault(`${path} is another specflo, and shadows this one.`, remove)]
        : [warning(`${path} is another specflo, later on PATH.`, remove)];
    });
    const absent = fault("This specflo is not on PATH, so agents and hooks cannot call it.", putOnPath(self));
    if (rank === -1) return [absent, ...others];
    return rank === 0 ? [ok(`specflo on PATH is ${copies[0]?.path}`), ...others] : others;
  },
} satisfies DoctorRow;
