import { dirname } from "node:path/posix";
import { LAUNCHER_READY } from "../../agents/protocol.ts";
import { shellQuote } from "../../workspace/child-process.ts";
import type { PackedFile } from "../config/model.ts";
import { REASON_PREFIX } from "./rules.ts";

/** Stands in a word of `argv` for the folder that `files` are written to. */
export const FOLDER = "\0";

export const UNSHARED = "it does not share this checkout's file system";

export interface ScriptPlan {
  readonly lease: string;
  readonly cwd: string;
  /** A file that must exist where pi runs. */
  readonly witness: string | null;
  readonly files: readonly PackedFile[];
  /** A name without a value keeps whatever it has where pi runs. */
  readonly variables: Readonly<Record<string, string | undefined>>;
  readonly argv: readonly string[];
}

const KEPT = "PATH|HOME|PWD|LANG|LANGUAGE|LC_*|TERM|COLORTERM|TZ|TMPDIR";

/** pi's tools run in process groups of their own, so what they left behind is found by a mark in its environment. */
const FINISH = `finish() {
  trap '' HUP INT TERM PIPE
  if [ -n "$specflo_pi" ]; then
    kill $specflo_feed "$specflo_pi"
    (sleep 1; kill -9 "$specflo_pi") >/dev/null & specflo_timer=$!
    wait "$specflo_pi"
    kill -9 "$specflo_timer"
    for specflo_pass in 1 2; do
      kill -9 $(grep -lsF "SPECFLO_LEASE=$specflo_lease" /proc/[0-9]*/environ | cut -d/ -f3)
    done
  fi
  chmod -R u+rwx "$specflo_dir"
  rm -rf "$specflo_dir"
} 2>/dev/null`;

/**
 * The POSIX `sh` script that sets a member up, runs its pi and clears up after it, here or behind a launcher. It arrives
 * on stdin and handles secrets with built-ins alone, so none shows in a process's arguments. The braces make the shell
 * read all of it before running any.
 */
export function memberScript({ lease, cwd, witness, files, variables, argv }: ScriptPlan): string {
  const word = (text: string): string => text.split(FOLDER).map(shellQuote).join('"$specflo_dir"');
  const need = (test: string, reason: string): string => `${test} || { echo "${REASON_PREFIX}${reason}" >&2; exit 1; }`;
  const write = ({ path, content, executable }: PackedFile): string[] => [
    ...(path.includes("/") ? [`mkdir -p ${word(`${FOLDER}/${dirname(path)}`)}`] : []),
    `printf '${printfFormat(content)}' >${word(`${FOLDER}/${path}`)} || exit 1`,
    ...(executable ? [`chmod u+x ${word(`${FOLDER}/${path}`)}`] : []),
  ];
  return [
    "{",
    `for specflo_name in $(env | sed -n 's/^\\([A-Za-z_][A-Za-z0-9_]*\\)=.*/\\1/p'); do`,
    `  case $specflo_name in ${[KEPT, ...Object.keys(variables)].join("|")}) ;; *) command unset "$specflo_name" ;; esac`,
    "done 2>/dev/null",
    witness ? need(`test -e ${word(witness)}`, UNSHARED) : "",
    need(`cd ${word(cwd)}`, "its working directory does not exist where it runs"),
    "unset OLDPWD",
    need(`command -v ${word(argv[0] ?? "")} >/dev/null`, "its program was not found"),
    `specflo_lease=${word(lease)}`,
    "specflo_dir=$(mktemp -d) || exit 1",
    FINISH,
    "trap finish EXIT; trap 'exit 143' HUP INT TERM PIPE",
    ...files.flatMap(write),
    'mkfifo "$specflo_dir/stdin" || exit 1',
    "(",
    ...Object.entries(variables).map(([name, value]) => (value === undefined ? "" : `export ${name}=${word(value)}`)),
    'export SPECFLO_LEASE="$specflo_lease"',
    `exec ${argv.map(word).join(" ")}`,
    ') <"$specflo_dir/stdin" & specflo_pi=$!',
    // The end of stdin, by a release or a lost connection, ends even a pi that has stopped reading.
    // If this shell was killed, the feeder clears up in its place.
    "exec 3<&0",
    '(cat; kill $$ || finish) <&3 >"$specflo_dir/stdin" 2>/dev/null & specflo_feed=$!',
    `echo '{"type":"${LAUNCHER_READY}"}'`,
    'wait "$specflo_pi"; exit',
    "}\n",
  ].join("\n");
}

/** Any bytes as a format that `printf` prints unchanged, fit for single quotes. */
function printfFormat(content: string | Uint8Array): string {
  const octal = (char: string): string => `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return Buffer.from(content)
    .toString("latin1")
    .replace(/^-|[^ -~]|['%\\]/g, octal);
}
