import { statSync } from "node:fs";
import { join } from "node:path";
import { chooseRemote, remoteNames } from "../../../core/pool/client/remotes.ts";
import { shellQuote } from "../../../core/workspace/child-process.ts";
import { type DoctorRow, type Finding, fault, ok } from "../row.ts";

export default {
  name: "remotes",
  examine({ workspace }): Finding[] {
    if (!workspace) return [];
    return remoteNames(workspace.root).map((name) => {
      const file = join(workspace.root, ".specflo/remotes", `${name}.json`);
      const exposed = process.platform !== "win32" && (statSync(file).mode & 0o077) !== 0;
      if (exposed) return fault(`other users can read the token of ${name}`, `chmod 600 ${shellQuote(file)}`);
      return ok(`${name} at ${chooseRemote(workspace.root, name).url}`);
    });
  },
} satisfies DoctorRow;
