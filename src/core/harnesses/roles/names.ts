import { firstLine } from "../../documents/values.ts";
import { SpecfloError } from "../../errors.ts";

/** Each role, and what it is for. */
export const ROLES = {
  coach: "Turns an idea or meeting notes into decisions, requirements and a plan",
  builder: "Builds one task, test first, until its checks pass",
  adversary: "Attacks a spec or a plan before anything is built on it",
  reviewer: "Judges the finished code against the requirements",
  observer: "Finds drift between code and specs, and files it as proposed work",
  teardown: "Maps an existing product into living specs and a ranked to-do list",
  docs: "Brings the README and agent notes up to date after an archive",
} as const;

export type Role = keyof typeof ROLES;
export const ROLE_NAMES = Object.keys(ROLES) as readonly Role[];

export function roleNamed(typed: string): Role {
  const role = ROLE_NAMES.find((name) => name === typed.trim().toLowerCase());
  if (role) return role;
  throw new SpecfloError("not-found", `There is no role "${firstLine(typed, 40)}". Known: ${ROLE_NAMES.join(", ")}.`);
}

export const isSkillName = (name: string): boolean => /^[a-z0-9][a-z0-9_-]{0,63}$/.test(name);
