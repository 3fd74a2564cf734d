import { SpecfloError } from "../errors.ts";
import { DRIVEN_NAMES, DRIVERS, type DrivenName, type HarnessChoice, isInstalled } from "../harnesses/drivers/table.ts";
import type { Role } from "../harnesses/roles/names.ts";
import type { RouteSetting, RoutingConfig } from "./routing-config.ts";

/** The roles that a run uses. */
export const RUN_ROLES = ["coach", "adversary", "builder", "reviewer"] as const satisfies readonly Role[];
export type RunRole = (typeof RUN_ROLES)[number];

export interface RouteFlags {
  readonly harness?: DrivenName;
  readonly command?: string;
  /** Its members build, and do the rest too unless a harness or a command is named. */
  readonly pool?: string;
}

export type Choice =
  | HarnessChoice
  | { readonly harness: "command"; readonly command: string; readonly model: null; readonly effort: null }
  | { readonly harness: "pool"; readonly pool: string; readonly model: null; readonly effort: null };

/** The first choice, and then its fallback if it has one. */
export type Route = readonly Choice[];
export type Routes = Readonly<Record<RunRole, Route>>;

/** A model, an effort and a fallback belong to their harness, so they are inherited only with it. */
function inherit(own: RouteSetting, base: RouteSetting): RouteSetting {
  if (own.harness && base.harness && own.harness !== base.harness) return own;
  return {
    harness: own.harness ?? base.harness,
    model: own.model ?? base.model,
    effort: own.effort ?? base.effort,
    fallback: own.fallback ?? base.fallback,
  };
}

function choiceOf({ model, effort }: RouteSetting, harness: DrivenName, role: Role): HarnessChoice {
  const { efforts } = DRIVERS[harness];
  // The harnesses themselves pass over a wrong value in silence.
  if (effort && !efforts.includes(effort)) {
    const message = `The routing of the ${role} has the effort "${effort}". ${harness} takes ${efforts.join(", ")}.`;
    throw new SpecfloError("invalid-routing", message);
  }
  return { harness, model: model ?? null, effort: effort ?? null };
}

export function harnessRoute(config: RoutingConfig, role: Role, named?: DrivenName): HarnessChoice[] {
  const setting = inherit({ harness: named }, inherit(config.get(role) ?? {}, config.get("default") ?? {}));
  const harness = setting.harness ?? DRIVEN_NAMES.find(isInstalled) ?? "pi";
  const { fallback } = setting;
  const spare = fallback ? [choiceOf(fallback, fallback.harness ?? harness, role)] : [];
  return [choiceOf(setting, harness, role), ...spare];
}

export function routesOf(config: RoutingConfig, { harness, command, pool }: RouteFlags): Routes {
  const route = (role: RunRole): Route => {
    const noModel = { model: null, effort: null };
    if (pool !== undefined && (role === "builder" || !(harness ?? command)))
      return [{ harness: "pool", pool, ...noModel }];
    return command === undefined ? harnessRoute(config, role, harness) : [{ harness: "command", command, ...noModel }];
  };
  return Object.fromEntries(RUN_ROLES.map((role) => [role, route(role)])) as Routes;
}

const isHarness = (choice: Choice): choice is HarnessChoice => choice.harness in DRIVERS;

export const isAvailable = (choice: Choice): boolean => !isHarness(choice) || isInstalled(choice.harness);
export const reportsCost = (choice: Choice): boolean =>
  isHarness(choice) ? DRIVERS[choice.harness].reportsCost : choice.harness === "pool";
export const usesHarness = (routes: Routes): boolean => Object.values(routes).flat().some(isHarness);

export function describeChoice(choice: Choice): string {
  if (!isHarness(choice)) return choice.harness === "pool" ? `the pool ${choice.pool}` : "the command given";
  const { harness, model, effort } = choice;
  return [harness, model ?? "its default model", effort && `${effort} effort`].filter(Boolean).join(", ");
}

export const describeRoute = (route: Route): string => route.map(describeChoice).join("; falls back to ");
