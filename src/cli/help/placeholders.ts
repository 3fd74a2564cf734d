import { DRIVEN_NAMES } from "../../core/harnesses/drivers/table.ts";
import { HOOKED_HARNESSES } from "../../core/harnesses/hooks/harness-hooks.ts";
import { SCOPES } from "../../core/harnesses/places.ts";
import { ROLES as TOKEN_ROLES } from "../../core/pool/daemon/tokens.ts";
import { EGRESS_CLASSES } from "../../core/pool/egress.ts";
import { ARTIFACT_NAMES } from "../../core/projects/artifacts.ts";
import { PHASES } from "../../core/projects/project.ts";
import { REVIEW_SUBJECTS, VERDICTS } from "../../core/projects/reviews.ts";
import { UNTIL } from "../../core/runner/options.ts";
import { FORMATS } from "../../core/specs/import/detect.ts";
import { AUTONOMY_LEVELS } from "../../core/workspace/config-keys.ts";
import { SHELLS } from "../completion/scripts.ts";
import { CHECK_FORMATS } from "../contracts/check-formats.ts";
import type { Placeholder } from "./manual.ts";

const either = (choices: readonly string[]): Placeholder => choices.join("|");

/**
 * What each value is called in help and the reference, which is also how completion knows what to offer. A key is a
 * flag or an argument's name, after as much of a command's path as it takes to tell two apart. An argument that is
 * not here shows its own name in capitals.
 */
export const PLACEHOLDERS: Readonly<Record<string, Placeholder>> = {
  // Entries
  "decision id": "D-NN",
  "decision --supersedes": "D-NN",
  "requirement id": "REQ-NN",
  "requirement --from": "D-NN",
  "requirement --supersedes": "REQ-NN",
  "task id": "T-NN",
  "task --from": "REQ-NN",
  "task --supersedes": "T-NN",
  "task rewire --from": "T-NN",
  "task --scope": "SIZE",
  "approve id": "T-NN|REQ-NN|test_command",
  "milestone id": "M-NN",
  milestone: "M-NN",
  "--acceptance": "TEXT",
  "--area": "AREA",
  "--batch": "FILE",
  "--check": "CMD",
  "--depends-on": "T-NN",
  "--exit": "TEXT",
  "--files": "GLOBS",
  "--milestone": "M-NN",
  "--modifies": "AREA-NN",
  "--priority": "1|2|3",
  "--rationale": "TEXT",
  "--removes": "AREA-NN",
  "--scenario": "TEXT",
  "--task": "T-NN",
  "--text": "TEXT",
  "--to": "T-NN",
  "--verify": "TEXT",

  // Projects and proof
  artifact: either(ARTIFACT_NAMES),
  "doc artifact": "ARTIFACT",
  phase: either(PHASES),
  "reopen phase": either(PHASES.slice(0, -1)),
  "import format": either(FORMATS),
  "trace --format": "text|mermaid",
  "spec find --file": "PATH",
  "--as": "NAME",
  "--branch": "BRANCH",
  "--changed": "REF",
  "--file": "FILE",
  "--jobs": "N",
  "--junit": "FILE",
  "--of": either(REVIEW_SUBJECTS),
  "--out": "FILE",
  "--projects-dir": "DIR",
  "--reason": "TEXT",
  "--slug": "SLUG",
  "--summary": "TEXT",
  "--verdict": either(VERDICTS),
  "--waive": "REASON",

  // Contracts
  "contract --format": either(Object.keys(CHECK_FORMATS)),
  "contract --scope": "GLOB",
  "--against": "REF",
  "--compliant": "CODE",
  "--contract": "CONTRACT",
  "--expires": "DATE|DAYS",
  "--forbid": "REGEX",
  "--issue": "TICKET",
  "--message": "TEXT",
  "--repo": "OWNER/NAME",
  "--require": "REGEX",
  "--setup": "CMD",
  "--title": "TEXT",
  "--violation": "CODE",

  // Harnesses and runs
  shell: either(SHELLS),
  "hook --format": "text|claude",
  "hook print --harness": either(HOOKED_HARNESSES.map(({ name }) => name)),
  "launch --harness": either(DRIVEN_NAMES),
  "run --harness": either(DRIVEN_NAMES),
  "--autonomy": either(AUTONOMY_LEVELS),
  "--budget-usd": "USD",
  "--command": "CMD",
  "--harness": "NAME[:SCOPE]",
  "--max-passes": "N",
  "--scope": either(SCOPES),
  "--source": "SOURCE",
  "--until": either(UNTIL),

  // Agents and the pool
  egress: either(EGRESS_CLASSES),
  "--bind": "HOST",
  "--ca": "FILE",
  "--cwd": "DIR",
  "--egress": either(EGRESS_CLASSES),
  "--idle-limit": "DURATION",
  "--label": "TEXT",
  "--lease-token": "TOKEN",
  "--pi-cmd": "CMD",
  "--pool": "POOL",
  "--port": "PORT",
  "--remote": "REMOTE",
  "--role": either(TOKEN_ROLES),
  "--root": "DIR",
  "--team": "TEAM",
  "--timeout": "DURATION",
  "--tls-cert": "FILE",
  "--tls-key": "FILE",
  "--token": "TOKEN",
  "--transport": "rpc|tui",
  "--wait": "DURATION",
  "--workspace": "WORKSPACE",
};

/** The key that names the most of the command's path wins. */
export function placeholderOf(path: readonly string[], name: string): Placeholder | undefined {
  const keys = [...path.map((_, dropped) => [...path.slice(0, path.length - dropped), name].join(" ")), name];
  return keys.map((key) => PLACEHOLDERS[key]).find((found) => found !== undefined);
}
