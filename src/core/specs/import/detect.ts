import { realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { isUnder } from "../../contracts/scope.ts";
import { SpecfloError } from "../../errors.ts";
import { fromRoot } from "../../workspace/workspace.ts";
import { kiro } from "./kiro.ts";
import type { Importer } from "./model.ts";
import { openspec } from "./openspec.ts";
import { Source } from "./source.ts";
import { speckit } from "./speckit.ts";
import { spekk } from "./spekk.ts";

const IMPORTERS = { openspec, speckit, kiro, spekk } as const satisfies Record<string, Importer>;

export type Format = keyof typeof IMPORTERS;
export const FORMATS = Object.keys(IMPORTERS) as readonly Format[];

/** What one tool left at or under the folder that was named. */
export interface Detected {
  readonly format: Format;
  readonly importer: Importer;
  readonly source: Source;
  readonly projects: readonly string[];
  readonly areas: readonly string[];
  readonly context: readonly string[];
}

/** As far as from `openspec/changes/archive/NAME` to the top of its repo. */
const LEVELS_UP = 4;

/** `path` may be a repo's top, the tool's own folder, or one change or feature in it. */
export function detect(path: string, only: Format | null): Detected[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    throw new SpecfloError("not-found", `${path} is no folder. Name one, or a format: ${FORMATS.join(", ")}.`);
  }
  const named = realpathSync(path);
  for (let [top, level] = [named, 0]; level <= LEVELS_UP; [top, level] = [dirname(top), level + 1]) {
    const source = new Source(top);
    const scope = fromRoot({ root: top }, named);
    if (scope !== "" && !/^(?:openspec|specs|\.specify|\.kiro)(?:\/|$)/.test(scope)) continue;
    const within = (paths: readonly string[]): string[] => paths.filter((candidate) => isUnder(candidate, scope));
    const found = (only ? [only] : FORMATS).flatMap((format) => {
      const importer = IMPORTERS[format];
      const [projects, areas] = [within(importer.projects(source)), within(importer.areas?.(source) ?? [])];
      const context = within(importer.context)
        .flatMap((item) => source.files(item))
        .filter((file) => !areas.includes(file));
      return projects.length + areas.length > 0 ? { format, importer, source, projects, areas, context } : [];
    });
    if (found.length > 0) return found;
  }
  throw new SpecfloError(
    "not-found",
    `Found no ${only ?? "OpenSpec, spec-kit, Kiro or Spekk"} files in ${path}. Name the folder that holds openspec, .kiro, .specify or specs.`,
  );
}
