import { posix } from "node:path";

const WORD = /'[^']*'|"[^"]*"|\d?>>?|&&|\|\|?|[;\n]|[^\s;&|>]+/g;
const SEPARATOR = /^(?:&&|\|\|?|[;\n])$/;
const PLAIN_PATH = /^[\p{L}\p{N}_.][\p{L}\p{N}_.@/-]*$/u;
const SCRIPT = /\.(?:sh|bash|bats|py|rb|php|go|rs|exs|feature|[cm]?[jt]sx?)$/;
/** Their arguments are text, or paths that need not exist beforehand. */
const NO_TARGETS = /^(?:!|echo|printf|rm|mkdir|touch|tee|sed|awk|jq|curl|git|docker|ssh)$/;

/** The words of a command that name a file or folder in the repo, judged by their look alone. Nothing is run. */
export function checkTargets(command: string, exists: (path: string) => boolean): string[] {
  const targets: string[] = [];
  const made = new Set<string>();
  let folder = "";
  for (const words of simpleCommands(command)) {
    const [program = "", first = ""] = words;
    if (program === "cd") {
      if (!PLAIN_PATH.test(first)) break;
      folder = posix.join(folder, first);
      targets.push(folder);
      continue;
    }
    const isSkipped = NO_TARGETS.test(program) || words.includes("!");
    const pattern = /^(?:e?grep|rg)$/.test(program) ? words.findIndex((word, at) => at > 0 && word[0] !== "-") : -1;
    for (const [index, typed] of words.entries()) {
      const word = typed.includes(":") ? typed.replace(/::.*|:\d+$/, "") : typed;
      if (isSkipped || /^(?:\d?>>?|-o|--out\w*)$/.test(words[index - 1] ?? "")) made.add(word);
      if (index === pattern || made.has(word) || !PLAIN_PATH.test(word) || word.includes("..")) continue;
      if (!word.includes("/") && !SCRIPT.test(word)) continue;
      const path = folder === "" && !word.startsWith(".") ? word : posix.join(folder, word);
      const top = path.slice(0, Math.max(0, path.indexOf("/")));
      if (/\.[a-z]\w*$|^\.\/|^tests?\/|\/$/.test(word) || exists(top)) targets.push(path.replace(/\/$/, ""));
    }
  }
  return targets;
}

function simpleCommands(command: string): string[][] {
  const commands: string[][] = [[]];
  for (const word of command.match(WORD) ?? []) {
    if (SEPARATOR.test(word)) commands.push([]);
    else commands.at(-1)?.push(word[0] === "'" || word[0] === '"' ? word.slice(1, -1) : word);
  }
  return commands;
}
