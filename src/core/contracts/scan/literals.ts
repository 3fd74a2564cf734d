import { type AST, RegExpParser } from "@eslint-community/regexpp";

/** Lower-case ASCII strings, at least one of which a text must hold. */
export type Clause = readonly string[];

export const MIN_LITERAL = 3;
const MAX_CHOICES = 16;

/** `exact` lists all that a piece can match, where that is short and known. `clauses` hold either way. */
interface Knowledge {
  readonly exact: readonly string[] | null;
  readonly clauses: readonly Clause[];
}

const UNKNOWN: Knowledge = { exact: null, clauses: [] };

/**
 * What a file's bytes must hold, ignoring case, for the regex to match its text. Spaces and line breaks are left out,
 * because blanked comments and CRLF make the text differ from the bytes there.
 */
export function requiredLiterals(regex: RegExp): Clause[] {
  const { source, unicode } = regex;
  // Under the u flag, k and s also match the Kelvin sign and the long s.
  const usable = unicode ? /[!-JL-RT-jl-rt-~]/ : /[!-~]/;
  try {
    const { alternatives } = new RegExpParser().parsePattern(source, 0, source.length, { unicode });
    return clausesOf(ofChoice(alternatives.map((branch) => ofSequence(branch, usable))));
  } catch {
    // Syntax that the engine has and the parser lacks: the pattern then runs on every file.
    return [];
  }
}

function clausesOf({ exact, clauses }: Knowledge): Clause[] {
  const telling = exact !== null && exact.length > 0 && exact.every((text) => text.length >= MIN_LITERAL);
  return telling ? [...clauses, exact] : [...clauses];
}

function ofChoice(branches: readonly Knowledge[]): Knowledge {
  if (branches.length === 1) return branches[0] ?? UNKNOWN;
  if (branches.every((branch) => branch.exact)) {
    return { exact: [...new Set(branches.flatMap((branch) => branch.exact ?? []))], clauses: [] };
  }
  const shortest = (clause: Clause): number => Math.min(...clause.map((text) => text.length));
  const best = branches.map((branch) => clausesOf(branch).sort((a, b) => shortest(b) - shortest(a))[0]);
  return { exact: null, clauses: best.includes(undefined) ? [] : [best.flatMap((clause) => clause ?? [])] };
}

function ofSequence({ elements }: AST.Alternative, usable: RegExp): Knowledge {
  const clauses: Clause[] = [];
  let run: readonly string[] = [""];
  let whole = true;
  for (const element of elements) {
    const { exact, clauses: inner } = ofElement(element, usable);
    clauses.push(...inner);
    if (exact && (run.length * exact.length <= MAX_CHOICES || exact.length === 1)) {
      run = run.flatMap((start) => exact.map((end) => start + end));
    } else {
      clauses.push(...clausesOf({ exact: run, clauses: [] }));
      [run, whole] = [exact ?? [""], false];
    }
  }
  return whole ? { exact: run, clauses } : { exact: null, clauses: clausesOf({ exact: run, clauses }) };
}

function ofElement(node: AST.Element | AST.CharacterClassElement, usable: RegExp): Knowledge {
  const ofBranches = (branches: readonly AST.Alternative[]): Knowledge =>
    ofChoice(branches.map((branch) => ofSequence(branch, usable)));
  switch (node.type) {
    case "Character": {
      const char = String.fromCodePoint(node.value);
      return usable.test(char) ? { exact: [char.toLowerCase()], clauses: [] } : UNKNOWN;
    }
    case "CharacterClass":
      return node.negate || node.elements.length === 0
        ? UNKNOWN
        : ofChoice(node.elements.map((element) => ofElement(element, usable)));
    case "Group":
    case "CapturingGroup":
      return ofBranches(node.alternatives);
    case "Assertion": {
      const looks = (node.kind === "lookahead" || node.kind === "lookbehind") && !node.negate;
      return { exact: [""], clauses: looks ? clausesOf(ofBranches(node.alternatives)) : [] };
    }
    case "Quantifier": {
      const inner = ofElement(node.element, usable);
      if (node.min > 0) return { exact: null, clauses: clausesOf(inner) };
      return node.max === 1 && inner.exact ? { exact: ["", ...inner.exact], clauses: [] } : UNKNOWN;
    }
    default:
      return UNKNOWN;
  }
}
