import { HARNESSES } from "../table.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import type { Driver, ModelChoice } from "./driver.ts";
import { opencode } from "./opencode.ts";
import { type Autonomy, PERMISSIONS, type Permission } from "./permissions.ts";
import { pi } from "./pi.ts";

export type DrivenName = keyof typeof PERMISSIONS;

/** When none is named, the first that is installed is used. */
export const DRIVERS: Readonly<Record<DrivenName, Driver>> = { pi, "claude-code": claudeCode, codex, opencode };
export const DRIVEN_NAMES = Object.keys(DRIVERS) as readonly DrivenName[];

export interface HarnessChoice extends ModelChoice {
  readonly harness: DrivenName;
}

export function programOf(name: string): string {
  return HARNESSES.find((harness) => harness.name === name)?.program ?? name;
}

export const isInstalled = (name: string): boolean => Bun.which(programOf(name)) !== null;

/** By its own name or its program's, in any case. */
export function drivenName(typed: string): DrivenName | undefined {
  const word = typed.trim().toLowerCase().replace(/[ _]/g, "-");
  return DRIVEN_NAMES.find((name) => name === word || programOf(name) === word);
}

export function modelArgs({ harness, model, effort }: HarnessChoice): string[] {
  const driver = DRIVERS[harness];
  return [...(model ? [driver.modelFlag, model] : []), ...(effort ? driver.effortArgs(effort) : [])];
}

export interface Invocation {
  readonly argv: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** Without one, all that the program prints is its reply. */
  readonly driver?: Driver;
}

export function headlessInvocation(choice: HarnessChoice, autonomy: Autonomy, budgetLeft: number | null): Invocation {
  const driver = DRIVERS[choice.harness];
  const { args, env }: Permission = PERMISSIONS[choice.harness][autonomy];
  const budget = (budgetLeft !== null && driver.budgetArgs?.(budgetLeft)) || [];
  return { argv: [programOf(choice.harness), ...driver.args, ...modelArgs(choice), ...budget, ...args], env, driver };
}
