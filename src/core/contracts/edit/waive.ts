import { join } from "node:path";
import { SpecfloError } from "../../errors.ts";
import { tryGit } from "../../workspace/git.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { transact } from "../../workspace/writer.ts";
import { fieldsOf, textOf, textsOf } from "../fields.ts";
import { loadContracts, requireContracts } from "../load.ts";
import { isDate, utcDate } from "../waivers.ts";
import { findRule } from "./find-rule.ts";
import { putInList } from "./list-edit.ts";

export interface WaiverRequest {
  readonly rule: string;
  readonly reason: string;
  /** A date, or a number of days such as `30d`. */
  readonly expires: string;
  readonly scope?: readonly string[];
  /** Needed only where two contracts use the rule's ID. */
  readonly contract?: string;
  readonly issue?: string;
}

export interface Waived {
  readonly rule: string;
  readonly file: string;
  readonly expires: string;
  readonly scope: readonly string[];
}

/** Writes the waiver beside its rule. One for the same rule and scope is renewed in place. */
export function waiveRule(workspace: Workspace, request: WaiverRequest): Waived {
  const { reason, scope = [], issue } = request;
  const expires = expiryOf(request.expires.trim());
  const author = tryGit(workspace.root, ["config", "user.name"]);
  return transact(workspace.root, () => {
    const { contracts } = requireContracts(loadContracts(workspace));
    const typed = { id: request.rule, contract: request.contract };
    const { contract, id: rule } = findRule(contracts, typed, ({ rules }) => rules.map(({ id }) => id));
    const isEarlier = (existing: unknown): boolean => {
      const fields = fieldsOf(existing);
      return textOf(fields.get("invariant_id")) === rule && String(textsOf(fields.get("scope"))) === String(scope);
    };
    const optional = {
      ...(scope.length > 0 && { scope }),
      ...(issue && { tracking_issue: issue }),
      ...(author && { approved_by: author }),
    };
    const waiver = { invariant_id: rule, reason, expires, ...optional };
    const text = putInList(contract.file, contract.text, ["waivers"], waiver, isEarlier);
    return {
      edits: [{ kind: "write", path: join(workspace.root, contract.file), text }],
      result: { rule, file: contract.file, expires, scope },
    };
  });
}

function expiryOf(typed: string): string {
  const days = /^(\d{1,4}) ?d(?:ays?)?$/i.exec(typed)?.[1];
  const date = days === undefined ? typed : utcDate(Number(days));
  if (isDate(date) && date >= utcDate()) return date;
  throw new SpecfloError("invalid-input", "--expires must be a date from today on, as YYYY-MM-DD, or days, as 30d.");
}
