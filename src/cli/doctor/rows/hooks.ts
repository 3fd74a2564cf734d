import { attempt, SpecfloError } from "../../../core/errors.ts";
import {
  disablesHooks,
  HOOKED_HARNESSES,
  hookFile,
  isWired,
  planHookInstall,
} from "../../../core/harnesses/hooks/harness-hooks.ts";
import { RESEED } from "../../../core/harnesses/hooks/wiring.ts";
import { type Places, placesAt, SCOPES } from "../../../core/harnesses/places.ts";
import type { Harness } from "../../../core/harnesses/table.ts";
import { isFound, type Target } from "../../../core/harnesses/targets.ts";
import { shortPath } from "../../harnesses/short-path.ts";
import { type DoctorRow, editCommand, type Finding, fault, ok, warning } from "../row.ts";

function findingsAt(target: Target, places: Places): Finding[] {
  const { harness, scope } = target;
  const step = attempt(() => isWired(target, RESEED, places) && planHookInstall(target, [RESEED], places));
  if (step instanceof SpecfloError) return [fault(step.message, editCommand(hookFile(target, places)))];
  if (!step) return [];
  const shown = shortPath(step.path, places);
  if (disablesHooks(target, places)) {
    return [warning(`${shown} sets disableAllHooks, so the hook never runs.`, editCommand(step.path))];
  }
  const fix = `specflo hook install --harness ${harness.name}:${scope}`;
  if (step.apply) return [warning(`The hook in ${shown} is out of date.`, fix)];
  return [ok(`${shown}${harness.hooks?.consent ? " (runs once approved with /hooks)" : ""}`)];
}

function findingsOf(harness: Harness, places: Places): Finding[] {
  const findings = SCOPES.flatMap((scope) => findingsAt({ harness, scope }, places));
  const fix = `specflo hook install --harness ${harness.name}`;
  return findings.length > 0 ? findings : [warning(`${harness.title} has no session-start hook here.`, fix)];
}

export default {
  name: "hooks",
  order: 60,
  examine({ cwd, workspace }): Finding[] {
    const places = placesAt(cwd);
    const found = workspace ? HOOKED_HARNESSES.filter((harness) => isFound(harness, places)) : [];
    return found.flatMap((harness) => findingsOf(harness, places));
  },
} satisfies DoctorRow;
