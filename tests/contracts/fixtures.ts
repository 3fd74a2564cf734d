import { stringify } from "yaml";
import { sandbox } from "../support/sandbox.ts";

export const CONTRACT = "docs/contracts/feature_auth.yml";

export const NO_STORAGE = {
  id: "AUTH-001",
  title: "Sessions stay out of localStorage",
  scope: ["src/**/*.{js,ts}", "!**/*.test.*"],
  behavior: { forbidden_patterns: [{ pattern: "/localStorage\\./", message: "Use the session store" }] },
};

export const BAD = "localStorage.setItem('id', id);\n";
export const GOOD = "store.set('id', id);\n";

export function contractText(rules, extra = {}) {
  return stringify({ contract_meta: { id: "auth" }, rules: { non_negotiable: rules }, ...extra });
}

export function forbidding(pattern, extra = {}) {
  return { ...NO_STORAGE, behavior: { forbidden_patterns: [{ pattern, message: "Forbidden" }] }, ...extra };
}

export function requiring(pattern, extra = {}) {
  return { ...NO_STORAGE, behavior: { required_patterns: [{ pattern, message: "Required" }] }, ...extra };
}

export function journeyText(id, criticality, test_hooks) {
  return stringify({ journey_meta: { id, dod_criticality: criticality, status: "passing" }, test_hooks });
}

/** A git repo with one contract and no `specflo init`. */
export function repoWith(files, rules = [NO_STORAGE], options = {}) {
  return sandbox({ init: false, git: true, files: { [CONTRACT]: contractText(rules), ...files }, ...options });
}

export function check(box, ...args) {
  return box.json("contract", "check", ...args);
}

/** Where the violations are, as `file:line:column`. */
export function places(box, ...args) {
  return check(box, ...args).violations.map(({ file, line, column }) => `${file}:${line}:${column}`);
}
