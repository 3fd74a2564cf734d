import { SpecfloError } from "../errors.ts";
import { DRIVEN_NAMES, isInstalled, programOf } from "../harnesses/drivers/table.ts";
import { chooseRemote } from "../pool/client/remotes.ts";
import { PHASES } from "../projects/project.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import type { RunOptions } from "./options.ts";
import {
  describeRoute,
  isAvailable,
  type Routes,
  type RunRole,
  reportsCost,
  routesOf,
  usesHarness,
} from "./routing.ts";
import { readRouting } from "./routing-config.ts";
import { Stop } from "./stop.ts";

export function hasReached({ project }: ProjectFiles, until: RunOptions["until"]): boolean {
  return until !== undefined && until !== "review" && PHASES.indexOf(project.phase) >= PHASES.indexOf(until);
}

/** The roles that this run may come to. */
function rolesAhead({ project, workspace }: ProjectFiles, { until, task }: RunOptions): RunRole[] {
  const writes = project.phase !== "execute";
  const builds = until === undefined || until === "review";
  const wanted: Record<RunRole, boolean> = {
    coach: writes,
    adversary: writes && workspace.config.required_reviews.length > 0,
    builder: builds,
    reviewer: until === undefined && task === undefined && !project.quick,
  };
  return (Object.keys(wanted) as RunRole[]).filter((role) => wanted[role]);
}

export interface Routing {
  readonly routes: Routes;
  readonly roles: readonly RunRole[];
  /** The config has a hand in the choices. */
  readonly configured: boolean;
}

/** Works out who will do what, tells the watcher, and refuses a budget that could not be kept. */
export function showRouting(files: ProjectFiles, options: RunOptions): Routing {
  if (options.pool !== undefined) chooseRemote(files.workspace.root, options.remote);
  const config = readRouting(files.workspace);
  const [routes, roles] = [routesOf(config, options), rolesAhead(files, options)];
  const shown = roles.map((role) => ({ role, choices: routes[role], text: describeRoute(routes[role]) }));
  const silent = roles.flatMap((role) => routes[role]).find((choice) => !reportsCost(choice));
  if (silent && options.budgetUsd !== undefined) {
    const name = silent.harness === "command" ? "--command" : silent.harness;
    throw new SpecfloError("no-cost", `${name} reports no cost, so --budget-usd cannot be kept. Use --max-passes.`);
  }
  options.onEvent({ step: "routing", ids: [], detail: { routes: shown } });
  return { routes, roles, configured: config.size > 0 && usesHarness(routes) };
}

export function requireHarnesses({ routes, roles }: Routing): void {
  const role = roles.find((candidate) => !routes[candidate].some(isAvailable));
  if (!role) return;
  const programs = [...new Set(routes[role].map(({ harness }) => programOf(harness)))].join(" or ");
  const others = DRIVEN_NAMES.filter(isInstalled);
  const advice =
    others.length > 0
      ? `pass --harness ${others.join(" or ")}`
      : `one of ${DRIVEN_NAMES.join(", ")}, or pass --command`;
  throw new Stop(
    "missing-harness",
    `The ${role} needs ${programs}, which is not on the PATH. Install it, or ${advice}.`,
  );
}
