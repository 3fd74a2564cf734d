export interface Pattern {
  /** Always global, never sticky. */
  readonly regex: RegExp;
  readonly message: string;
}

export interface Rule {
  readonly id: string;
  readonly title: string;
  /** The file that holds the rule, from the root, and the line of its ID. */
  readonly contract: string;
  readonly line: number;
  readonly scope: readonly string[];
  readonly optionalScope: boolean;
  readonly ignoreComments: boolean;
  /** Each file in scope must hold the required patterns. Otherwise one file is enough. */
  readonly everyFile: boolean;
  readonly forbidden: readonly Pattern[];
  readonly required: readonly Pattern[];
  readonly violating: readonly string[];
  readonly compliant: readonly string[];
}

export const CRITICALITIES = ["future", "important", "critical"] as const;

export interface Journey {
  readonly id: string;
  readonly contract: string;
  readonly line: number;
  readonly criticality: (typeof CRITICALITIES)[number];
  readonly testFile: string;
}

export interface Waiver {
  readonly rule: string;
  readonly contract: string;
  readonly line: number;
  readonly reason: string;
  /** The last day on which it holds, as YYYY-MM-DD. */
  readonly expires: string;
  /** Empty for the whole rule. */
  readonly scope: readonly string[];
}

/** Something wrong with a contract or a scan, as opposed to the code. A fault fails the check; a warning does not. */
export interface Finding {
  readonly code: string;
  readonly rule: string | null;
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

export interface Contract {
  readonly file: string;
  readonly id: string;
  readonly text: string;
  readonly coversReqs: readonly string[];
  readonly rules: readonly Rule[];
  /** IDs of rules that are advice, or that could not be enforced. */
  readonly otherIds: readonly string[];
  readonly journey: Journey | null;
  readonly waivers: readonly Waiver[];
  readonly faults: readonly Finding[];
  readonly warnings: readonly Finding[];
}

/** It holds no source text, so that no output can leak a secret, whichever rule matched it. */
export interface Violation {
  readonly rule: string;
  readonly contract: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly message: string;
  /** A hash of the offending lines, which survives their moving and re-indenting. */
  readonly fingerprint: string;
}

/** Enforced or not. */
export function ruleIdsOf({ rules, otherIds }: Contract): string[] {
  return [...rules.map(({ id }) => id), ...otherIds];
}

export function aboutRule(rule: Pick<Rule, "id" | "contract" | "line">, code: string, message: string): Finding {
  return { code, rule: rule.id, file: rule.contract, line: rule.line, message };
}

export function aboutWaiver({ rule, contract, line }: Waiver, code: string, message: string): Finding {
  return { code, rule, file: contract, line, message };
}

export function aboutFile(file: string, code: string, message: string, line = 1): Finding {
  return { code, rule: null, file, line, message };
}
