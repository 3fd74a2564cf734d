import { fieldValue, fieldValues } from "../../core/documents/document.ts";
import { filesOf } from "../../core/projects/claims.ts";
import type { Traced } from "../../core/projects/entries.ts";
import { linkOf } from "../../core/projects/living-links.ts";

/** What a project's requirement holds for the living specs. */
export interface LivingFields {
  readonly scenarios: readonly string[];
  readonly files: readonly string[];
  readonly area: string | null;
  readonly modifies: string | null;
  readonly removes: string | null;
}

export function livingFields(requirement: Traced): LivingFields {
  const link = linkOf(requirement);
  return {
    scenarios: fieldValues(requirement.entry, "scenario"),
    files: filesOf(requirement),
    area: fieldValue(requirement.entry, "area"),
    modifies: link?.verb === "modifies" ? link.target : null,
    removes: link?.verb === "removes" ? link.target : null,
  };
}
