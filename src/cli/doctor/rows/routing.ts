import { join } from "node:path";
import { attempt, SpecfloError } from "../../../core/errors.ts";
import { describeRoute, isAvailable, RUN_ROLES, routesOf } from "../../../core/runner/routing.ts";
import { readRouting } from "../../../core/runner/routing-config.ts";
import { readUserConfig } from "../../../core/workspace/user-config.ts";
import { CONFIG_FILE, openWorkspace } from "../../../core/workspace/workspace.ts";
import { type DoctorRow, editCommand, type Finding, fault, ok, warning } from "../row.ts";

export default {
  name: "routing",
  examine({ cwd }): Finding[] {
    const workspace = attempt(() => openWorkspace(cwd));
    // A file that cannot be parsed at all is the config row's to report.
    if (workspace instanceof SpecfloError || attempt(readUserConfig) instanceof SpecfloError) return [];
    if (!workspace.raw.has("routing") && !readUserConfig().has("routing")) return [];
    const edit = editCommand(join(workspace.root, CONFIG_FILE));
    const routes = attempt(() => routesOf(readRouting(workspace), {}));
    if (routes instanceof SpecfloError) return [fault(routes.message, edit)];
    return RUN_ROLES.map((role) => {
      const text = `${role}: ${describeRoute(routes[role])}`;
      return routes[role].some(isAvailable) ? ok(text) : warning(`${text}, which is not on the PATH.`, edit);
    });
  },
} satisfies DoctorRow;
