import { existsSync, readFileSync, renameSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { SpecfloError } from "../../errors.ts";
import { shellQuote } from "../../workspace/child-process.ts";
import { readText } from "../../workspace/files.ts";
import { replaceFile } from "../../workspace/replace-file.ts";
import { findBlock, type Markers, withBlock, withoutBlock } from "../marked-block.ts";
import { physicalPath } from "../places.ts";
import { fileStep, isLink, type Step } from "../step.ts";
import type { Repository } from "./repository.ts";

export type GitHook = "pre-commit" | "commit-msg";

const SHEBANG = "#!/bin/sh\n";
const SHELL_SCRIPT = /^(?!#!)|^#!.*[/ ](ba|da|k|z)?sh\b.*\n/;
/** How scripts read their own name, which some hook managers dispatch on. A compiled program may do so unseen. */
const READS_OWN_NAME = /\$\{?0|__file(__|name)|PROGRAM_NAME|argv\[[01]\]|import\.meta/i;
const SET_ASIDE = ".before-specflo";
const WRAPPER = `${SHEBANG}exec "$0${SET_ASIDE}" "$@"\n`;
const EXECUTABLE = 0o777;

/** Adds a block at the top of the hook, where no `exit` or `exec` of the user's can skip it. */
export function planGitHook(name: GitHook, repository: Repository): Step {
  const { path, markers, husky, onlyIn } = siteOf(name, repository);
  const subject = `git ${name} hook`;
  const body = blockBody(name, repository.prefix, onlyIn);
  const add = (text: string): string =>
    withBlock(text, markers, body, path, text.startsWith("#!") ? text.indexOf("\n") + 1 : 0);

  if (existsSync(path) && !husky && process.platform !== "win32" && !(statSync(path).mode & 0o111)) {
    throw new SpecfloError("hook-disabled", `${path} is not executable, so git skips it. Enable or remove it first.`);
  }
  if (existsSync(path) && !isShellScript(path)) {
    const script = scriptText(path);
    if (script === null || READS_OWN_NAME.test(script)) {
      const cause = `${path} is not a shell script and may depend on its own name, so it cannot be moved aside.`;
      throw new SpecfloError("hook-foreign", `${cause} Have it run: ${commandOf(name, repository.prefix)}`);
    }
    if (existsSync(path + SET_ASIDE)) {
      throw new SpecfloError("exists", `Both ${path} and ${name}${SET_ASIDE} exist. Remove the one not in use.`);
    }
    const apply = (): void => {
      renameSync(path, path + SET_ASIDE);
      replaceFile(path, add(WRAPPER), { mode: EXECUTABLE });
    };
    const note = `Your ${name} hook is not a shell script, so it now runs as ${name}${SET_ASIDE}.`;
    return { subject, path, outcome: "installed", note, apply };
  }
  const before = readText(path);
  const outcome = findBlock(before ?? "", markers, path) ? "updated" : "installed";
  return editStep({ subject, path, outcome }, before, (text) => add(text ?? SHEBANG));
}

export function planGitHookRemoval(name: GitHook, repository: Repository): Step {
  const { path, markers } = siteOf(name, repository);
  const step = { subject: `git ${name} hook`, path, outcome: "removed" } as const;
  const before = existsSync(path) && isShellScript(path) ? readText(path) : null;
  const remove = (text: string | null): string | null => text && withoutBlock(text, markers, path);
  const after = remove(before);
  if (after === before) return { ...step, outcome: "absent" };
  if (after === WRAPPER) return { ...step, apply: () => renameSync(path + SET_ASIDE, path) };
  return after === SHEBANG && !isLink(path) ? fileStep(step, before, null) : editStep(step, before, remove);
}

/** Two hooks can be links to one script, so the edit is made to what the file holds when its turn comes. */
function editStep(step: Step, before: string | null, edit: (text: string | null) => string | null): Step {
  const from = (text: string | null): Step => fileStep(step, text, edit(text), EXECUTABLE);
  const planned = from(before);
  return planned.apply ? { ...planned, apply: () => from(readText(step.path)).apply?.() } : planned;
}

/** Null for a compiled program. */
function scriptText(path: string): string | null {
  const text = readFileSync(path, "latin1");
  return text.includes("\0") ? null : text;
}

function isShellScript(path: string): boolean {
  const text = scriptText(path);
  return text !== null && SHELL_SCRIPT.test(text);
}

interface Site {
  readonly path: string;
  readonly markers: Markers;
  readonly husky: boolean;
  /** For a script that other repos may share: the git folder of the one that the block is for. */
  readonly onlyIn: string | null;
}

function siteOf(name: GitHook, { hooks, top, common, prefix }: Repository): Site {
  // Husky writes its `_` folder anew at each install, and runs the user's scripts from the folder above under sh.
  const husky = basename(hooks) === "_" && ["h", "husky.sh"].some((file) => existsSync(join(hooks, file)));
  const path = join(husky ? dirname(hooks) : hooks, name);
  const within = (folder: string): boolean => physicalPath(path).startsWith(physicalPath(folder) + sep);
  const onlyIn = within(top) || within(common) ? null : physicalPath(common);
  const tag = [onlyIn, prefix].map((part) => (part ? ` ${JSON.stringify(part)}` : "")).join("");
  const markers = { begin: `# specflo:begin ${name}${tag}`, end: `# specflo:end ${name}${tag}` };
  return { path, markers, husky, onlyIn };
}

/** Git runs hooks from the top of the work tree. */
function commandOf(name: GitHook, prefix: string): string {
  const message = prefix ? '"$(cd "$(dirname "$1")" && pwd)/$(basename "$1")"' : '"$1"';
  const command = name === "pre-commit" ? "contract check --staged" : `hook commit-msg ${message}`;
  return `specflo ${prefix && `-C ${shellQuote(prefix)} `}${command}`;
}

/** A teammate without specflo is warned, and can still commit. */
function blockBody(name: GitHook, prefix: string, onlyIn: string | null): string {
  // One script may serve several hooks through links, and a manager may add a suffix to its name.
  const guards = [`case \${0##*/} in ${name}*) true ;; *) false ;; esac`];
  if (onlyIn) guards.push(`[ "$(git rev-parse --git-common-dir)" -ef ${shellQuote(onlyIn)} ]`);
  return [
    `if ${guards.join(" && ")}; then`,
    "  if command -v specflo >/dev/null 2>&1; then",
    `    ${commandOf(name, prefix)} || exit $?`,
    "  else",
    `    echo "specflo is not on PATH, so its ${name} check did not run." >&2`,
    "  fi",
    "fi",
  ].join("\n");
}
