import { posix } from "node:path";
import { decodeLine } from "../../agents/json-lines.ts";
import { attempt } from "../../errors.ts";
import { readText } from "../../workspace/files.ts";
import { tryGit } from "../../workspace/git.ts";
import { fromRoot } from "../../workspace/workspace.ts";
import { absolute, type Change, type Checkout, isUnder } from "../checkout/checkout.ts";

const TEST = /(?:^|\/)(?:tests?|specs?|e2e|__tests__|__snapshots__|testdata)\/|(?:^|[/._-])(?:tests?|spec)[._-][^/]*$/i;
const CAMEL_CASE_TEST = /(?:Tests?|Spec)\.\w+$/;
const SCRIPT = /(?:^|\/)(?:makefile|justfile|pyproject\.toml|setup\.cfg|pom\.xml|build\.gradle(?:\.kts)?)$/i;
/** These decide which tests run and how, so a new one counts too. */
const TEST_CONFIG =
  /(?:^|\/)(?:conftest\.py|pytest\.ini|tox\.ini|bunfig\.toml|\.rspec|\.mocharc[^/]*|(?:jest|vitest|playwright)\.config\.\w+)$/;

function scriptsChanged(checkout: Checkout, path: string): boolean {
  const scripts = (text: unknown): string => JSON.stringify(decodeLine(String(text).trim())?.scripts);
  const now = attempt(() => readText(absolute(checkout, path)));
  return scripts(tryGit(checkout.top, ["cat-file", "blob", `HEAD:${path}`])) !== scripts(now);
}

/** The changes that could have turned a check green without the work being done. */
export function changedTests(checkout: Checkout, changes: readonly Change[], commands: readonly string[]): string[] {
  const prefix = fromRoot({ root: checkout.top }, checkout.dir);
  const words = commands.flatMap((command) => command.split(/[\s'"=;&|<>()]+|::/)).filter(Boolean);
  const named = words.map((word) => posix.join(prefix, word).replace(/\/$/, ""));
  const isTest = (path: string): boolean =>
    [TEST, CAMEL_CASE_TEST, SCRIPT].some((pattern) => pattern.test(path)) ||
    named.some((other) => other !== prefix && isUnder(path, other)) ||
    (posix.basename(path) === "package.json" && scriptsChanged(checkout, path));
  return changes.flatMap(({ path, isNew }) => (TEST_CONFIG.test(path) || (!isNew && isTest(path)) ? path : []));
}
