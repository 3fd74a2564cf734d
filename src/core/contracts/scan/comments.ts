// A group that repeats for each character costs the engine memory, and it gives up on a long string.
const DOUBLE = /"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"/;
const SINGLE = /'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'/;
/** In JSX text, the apostrophe of "don't" opens no string. */
const JS_SINGLE = new RegExp(String.raw`(?!'(?<=\w')(?:[tsdm]|re|ll|ve)[\s<.,!?])${SINGLE.source}`);
const TRIPLE = /"""[\s\S]*?"""|'''[\s\S]*?'''/;
const LONG_DOUBLE = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"/;
const RUST_RAW = /\bb?r(?<hashes>#*)"[\s\S]*?"\k<hashes>/;
/** The shell, YAML and TOML know no escape between single quotes. */
const LITERAL = /'[^'\n]*'/;
/** MySQL escapes a quote with a backslash and the standard does not, so what follows it decides. */
const SQL_STRING = /'[^'\\]*(?:\\(?:(?='[\s,;)])|(?!'[\s,;)])[\s\S])[^'\\]*)*'/;
/** An escaped quote opens no string. */
const ESCAPE = /\\./;
const RAW = /`[^`]*`/;
/** A template literal, with one level of templates inside it. */
const TEMPLATE = /`[^`\\$]*(?:(?:\$\{(?:[^`{}]|`[^`]*`)*\}|\$|\\[\s\S])[^`\\$]*)*`/;
/** A slash starts a regex literal where a value is due. */
const REGEX = /\/(?<=(?:^|[(,=:[!&|?{;>]|\breturn)[ \t]*\/)(?![*/])(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//;
const URL = /\b[a-z]+:\/\/[^\s"'`<>)]*/;

const SLASHES = /\/\/.*/;
/** A glob in text or markup, such as `src/*.ts`, opens no comment. */
const BLOCK = /\/\*(?!(?<=[\w*]\/\*)(?:\.[\w{]|\*\/))[\s\S]*?\*\//;
const HASH = /#(?<!\S#).*/;
const DASHES = /--.*/;
/** A string that opens a Python file or block. */
const DOCSTRING = /"""(?<=(?:(?<![\s\S])|^#.*\n|(?:\)|->.*|^[ \t]*class \w+):[ \t]*\n)\s*r?""")[\s\S]*?"""/;
const MARKUP = /<!--[\s\S]*?-->/;

/** Extensions, then what is a comment, then what may hold a comment's marker without being one. */
const LANGUAGES: readonly (readonly [string, readonly RegExp[], readonly RegExp[]])[] = [
  ["js jsx mjs cjs ts tsx mts cts jsonc json5", [SLASHES, BLOCK], [DOUBLE, JS_SINGLE, TEMPLATE, REGEX, URL]],
  ["vue svelte astro", [SLASHES, BLOCK, MARKUP], [DOUBLE, JS_SINGLE, TEMPLATE, REGEX, URL]],
  ["c h cc cpp hpp cs java kt kts scala swift go dart proto", [SLASHES, BLOCK], [TRIPLE, DOUBLE, SINGLE, RAW]],
  ["rs", [SLASHES, BLOCK], [RUST_RAW, LONG_DOUBLE, /'\\?.'/]],
  ["php tf", [SLASHES, BLOCK, /#(?!\[).*/], [DOUBLE, SINGLE, URL]],
  ["css", [BLOCK], [DOUBLE, SINGLE]],
  ["scss less", [SLASHES, BLOCK], [DOUBLE, SINGLE, URL]],
  ["py pyi", [/#.*/, DOCSTRING], [TRIPLE, DOUBLE, SINGLE]],
  ["toml", [/#.*/], [TRIPLE, DOUBLE, LITERAL]],
  ["rb fish pl r ex exs", [HASH], [DOUBLE, SINGLE]],
  ["sh bash zsh", [HASH], [LONG_DOUBLE, LITERAL]],
  ["yml yaml env dockerfile makefile", [HASH], [DOUBLE, LITERAL]],
  ["sql", [DASHES, BLOCK], [DOUBLE, SQL_STRING]],
  ["lua", [/--\[\[[\s\S]*?\]\]/, DASHES], [DOUBLE, SINGLE]],
  ["html htm xml svg md", [MARKUP], []],
];

const lexers = new Map<string, RegExp | null>();

function lexerFor(path: string): RegExp | null {
  const extension = path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("/")) + 1).toLowerCase();
  return lexers.getOrInsertComputed(extension, () => {
    const language = LANGUAGES.find(([extensions]) => extensions.split(" ").includes(extension));
    if (!language) return null;
    const [comments, others] = [language[1], [...language[2], ESCAPE]].map((parts) => parts.map((part) => part.source));
    return new RegExp([`(${comments?.join("|")})`, ...(others ?? [])].join("|"), "gm");
  });
}

export function knowsComments(path: string): boolean {
  return lexerFor(path) !== null;
}

/** Turns comments into spaces, so that every line and column stays. A file in an unknown language is left whole. */
export function blankComments(path: string, text: string): string {
  const lexer = lexerFor(path);
  if (lexer === null) return text;
  const blank = (line: string): string => " ".repeat(line.length);
  return text.replace(lexer, (token: string, comment?: string) => (comment ? comment.replace(/.+/g, blank) : token));
}
