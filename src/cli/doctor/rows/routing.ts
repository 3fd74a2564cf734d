import { join } from "node:path";
import { attempt, SpecfloError } from "../../../core/errors.ts";
import { readUserConfig } from "../../../core/workspace/user-config.ts";
import { CONFIG_FILE } from "../../../core/workspace/workspace.ts";
import { type DoctorRow, editCommand, type Finding, fault, ok, warning } from "../row.ts";

export default {
  name: "routing",
  async examine({ workspace }): Promise<Finding[]> {
    // A file that cannot be parsed at all is the config row's to report.
    if (!workspace || attempt(readUserConfig) instanceof SpecfloError) return [];
    if (!workspace.raw.has("routing") && !readUserConfig().has("routing")) return [];
    const { describeRoute, isAvailable, RUN_ROLES, routesOf } = await import("../../../core/runner/routing.ts");
    const { readRouting } = await import("../../../core/runner/routing-config.ts");
    const edit = editCommand(join(workspace.root, CONFIG_FILE));
    const routes = attempt(() => routesOf(readRouting(workspace), {}));
    if (routes instanceof SpecfloError) return [fault(routes.message, edit)];
    return RUN_ROLES.map((role) => {
      const text = `${role}: ${describeRoute(routes[role])}`;
      return routes[role].some(isAvailable) ? ok(text) : warning(`${text}, which is not on the PATH.`, edit);
    });
  },
} satisfies DoctorRow;
