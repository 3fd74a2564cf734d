import { fingerprint } from "../documents/fingerprint.ts";
import { normalizeId, prefixOf } from "../documents/ids.ts";
import { firstLine } from "../documents/values.ts";
import { SpecfloError } from "../errors.ts";
import { slugify } from "../projects/slug.ts";

const MAX_LENGTH = 60;
/** Its IDs would read as those of a project's entries or of a journey, or would not start with a letter. */
const UNUSABLE = /^(?:(?:d|t|m|req)$|j(?:-|$)|\d)/;

/** A name that serves as both a file name and an ID's prefix, or "" if the text has no Latin letter. */
function latinName(text: string): string {
  const words =
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const name = words
    .join("-")
    .replace(/^(?:\d+(?:-|$))+/, "")
    .slice(0, MAX_LENGTH)
    // In `OAUTH-2-LOGIN-01` the ID would seem to end at the 2.
    .replace(/-(?=\d+(?:-|$))|-$/g, "");
  return UNUSABLE.test(name) ? `area-${name}`.slice(0, MAX_LENGTH).replace(/-$/, "") : slugify(name);
}

/** The area for a project's slug or another tool's name. */
export function areaFor(text: string): string {
  return latinName(text) || `area${fingerprint(text)}`;
}

export function typedArea(typed: string): string {
  const name = latinName(typed.replace(/\.md$/i, ""));
  if (name !== "") return name;
  throw new SpecfloError(
    "invalid-input",
    `The area "${firstLine(typed, 60)}" has no Latin letter to start its IDs with. Use a name such as auth.`,
  );
}

export function areaPrefix(area: string): string {
  return area.toUpperCase();
}

/** Null for text that is no living ID. */
export function areaOfId(typed: string): string | null {
  const id = normalizeId(typed);
  const area = prefixOf(id).toLowerCase();
  return /^[A-Z][A-Z0-9-]*-\d+$/.test(id) && !UNUSABLE.test(area) ? area : null;
}
