import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { shellQuote } from "../../../core/workspace/child-process.ts";
import { type DoctorRow, type Finding, fault, ok } from "../row.ts";

const FOLDER = ".specflo/remotes";

export default {
  name: "remotes",
  async examine({ workspace }): Promise<Finding[]> {
    if (!workspace || !existsSync(join(workspace.root, FOLDER))) return [];
    const { chooseRemote, remoteNames } = await import("../../../core/pool/client/remotes.ts");
    return remoteNames(workspace.root).map((name) => {
      const file = join(workspace.root, FOLDER, `${name}.json`);
      const exposed = process.platform !== "win32" && (statSync(file).mode & 0o077) !== 0;
      if (exposed) return fault(`other users can read the token of ${name}`, `chmod 600 ${shellQuote(file)}`);
      return ok(`${name} at ${chooseRemote(workspace.root, name).url}`);
    });
  },
} satisfies DoctorRow;
