import { splitGlobalOptions } from "../../src/cli/global-options.ts";
import { parseCommand } from "../../src/cli/parse.ts";
import { cliOf, commandPaths, findCommandPath, loadCommand, optionsOf } from "../../src/cli/registry.ts";

const FENCED = /^[ \t]*(`{3,}|~{3,}).*\n([\s\S]*?)^[ \t]*\1[ \t]*$/gm;
const SPAN = /(`+)((?:(?!\n\n)[^`])+)\1/g;
const START = /(?:^\s*(?:(?:- )?run: |\$ )?|[|;&(] *)(?:[A-Z_]+=\S* +)*specflo +(?=[a-z-])/gm;
const WORD = /[ \t]*((?:"(?:[^"\\]|\\.)*"|'[^']*'|\$\([^)]*\)|<[\w-][^<>\n]*>|(?<=\w)\|(?=\w)|[^\s"'|;&<>)])+)/sy;

/** Each `specflo ...` in the code of a markdown text. One in a span may be a mere mention, short of its arguments. */
export function quotedCommands(markdown) {
  const blocks = [...markdown.matchAll(FENCED)].map(([, , code]) => code.replaceAll(/\\\n/g, " "));
  // Where a block shows a prompt, its other lines are output.
  const typed = blocks.map((code) => (/^\s*\$ /m.test(code) ? code.replace(/^(?!\s*\$ ).*specflo.*$/gm, "") : code));
  const spans = [...markdown.replace(FENCED, "").matchAll(SPAN)].map(([, , code]) => code.replace(/\s+/g, " "));
  return [
    ...typed.flatMap(commandsIn).map((words) => ({ words, mention: false })),
    ...spans.flatMap((code) => commandsIn(code.replaceAll("\\|", "|"))).map((words) => ({ words, mention: true })),
  ];
}

function commandsIn(code) {
  return [...code.matchAll(START)].map((start) => {
    const words = [];
    WORD.lastIndex = start.index + start[0].length;
    for (let word = WORD.exec(code); word; word = WORD.exec(code)) {
      if (word[1].startsWith("#") || (/^\d$/.test(word[1]) && code[WORD.lastIndex] === ">")) break;
      words.push(word[1]);
    }
    return words;
  });
}

/** What the real command classes hold against a command, or null. */
export async function faultOf({ words, mention }) {
  try {
    const { args } = splitGlobalOptions(words);
    const path = findCommandPath(args);
    if (!path) return isOutline(args, mention) ? null : "no such command";
    const command = await loadCommand(path);
    if (args.some((word) => /^[[<]|^(\.\.\.|…)$/.test(word))) return unknownFlag(command, args);
    const unquoted = args.map((word) => word.replace(/"((?:[^"\\]|\\.)*)"|'([^']*)'/gs, "$1$2"));
    parseCommand(command, unquoted, { cwd: ".", callerCwd: ".", directorySource: null, project: null });
    return null;
  } catch (error) {
    return mention && /^(Missing |An argument is missing|\S+ needs a value)/.test(error.message) ? null : error.message;
  }
}

/** A group, a choice such as `skills install|update`, or a placeholder where the command would be. */
function isOutline(args, mention) {
  const end = args.findIndex((word) => !/^[a-z]/.test(word));
  const names = end === -1 ? args : args.slice(0, end);
  const choices = names.reduce(
    (paths, name) => paths.flatMap((path) => name.split("|").map((word) => [...path, word])),
    [[]],
  );
  const open = end === -1 ? mention : /^(--help|--version|[A-Z<[.…])/.test(args[end]);
  const isGroup = (path) => open && commandPaths().some((full) => path.every((word, index) => full[index] === word));
  return choices.every((path) => findCommandPath(path) || isGroup(path));
}

/** A synopsis cannot be parsed, but each flag in it must exist. */
function unknownFlag(command, args) {
  const known = optionsOf(cliOf([command]), command).flatMap(({ nameSet }) => nameSet);
  const flags = args.filter((word) => !/^["']/.test(word)).flatMap((word) => word.match(/(?<![\w-])--[a-z-]+/g) ?? []);
  const unknown = flags.find((flag) => !known.includes(flag) && !known.includes(flag.replace("--no-", "--")));
  return unknown ? `Unknown option ${unknown}.` : null;
}
