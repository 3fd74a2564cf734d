import type { Workspace } from "../workspace/workspace.ts";
import { loadContracts } from "./load.ts";
import { scopeTest } from "./scope.ts";

export interface CoveringRule {
  readonly id: string;
  readonly title: string;
  readonly contract: string;
}

/** The rules that apply to these files, folders or globs, whether or not the files exist yet. */
export function rulesCovering(workspace: Workspace, paths: readonly string[]): CoveringRule[] {
  const { rules, source } = loadContracts(workspace);
  const broad = paths.filter((path) => /[*?{]/.test(path) || !/\.\w+$/.test(path));
  const files = broad.length > 0 && rules.length > 0 ? [...paths, ...source.files().filter(scopeTest(broad))] : paths;
  return rules
    .filter((rule) => files.some(scopeTest(rule.scope)))
    .map(({ id, title, contract, forbidden, required }) => {
      return { id, title: title || ((forbidden[0] ?? required[0])?.message ?? ""), contract };
    });
}
