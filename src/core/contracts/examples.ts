import { aboutRule, type Finding, type Pattern, type Rule } from "./model.ts";
import { showRegex } from "./pattern.ts";
import { blankComments, knowsComments } from "./scan/comments.ts";
import { GAVE_UP, nextMatch } from "./scan/matching.ts";

/** Where a rule's examples say one thing and its patterns another. Examples are never quoted: one may be a secret. */
export function contradictions(rule: Rule): Finding[] {
  const findings: Finding[] = [];
  const report = (code: string, message: string): number => findings.push(aboutRule(rule, code, message));
  const matcher = (example: string): ((pattern: Pattern) => boolean) => {
    const text = rule.ignoreComments ? blankComments(exampleName(rule), example) : example;
    return ({ regex }) => {
      const match = nextMatch(regex, text, 0);
      if (match === GAVE_UP) report("runaway-pattern", `the pattern ${showRegex(regex)} ran away on an example.`);
      return match !== null && match !== GAVE_UP;
    };
  };
  const nth = (list: readonly string[], index: number): string => (list.length > 1 ? ` ${index + 1}` : "");
  const contradict = (what: string): number => report("bad-example", `${what}. Correct the example or the pattern.`);

  for (const [index, example] of rule.violating.entries()) {
    const matches = matcher(example);
    if (!rule.forbidden.some(matches) && rule.required.every(matches)) {
      contradict(`its violation example${nth(rule.violating, index)} breaks none of its patterns`);
    }
  }
  for (const [index, example] of rule.compliant.entries()) {
    const matches = matcher(example);
    const [name, hit] = [`its compliant example${nth(rule.compliant, index)}`, rule.forbidden.find(matches)];
    const lacking = rule.required.filter((pattern) => !matches(pattern));
    // Where any file may hold a required pattern, one snippet need not hold them all.
    const showsNothing = rule.forbidden.length === 0 && lacking.length === rule.required.length;
    if (hit) contradict(`${name} matches the forbidden ${showRegex(hit.regex)}`);
    else if (lacking[0] && (rule.everyFile || showsNothing)) {
      contradict(`${name} lacks the required ${showRegex(lacking[0].regex)}`);
    }
  }
  return findings;
}

/** An example is in the language of the first extension that the scope names. */
function exampleName({ scope }: Rule): string {
  const extensions = scope.flatMap((glob) => glob.match(/(?<=[.{,])\w+(?=[,}]|$)/g) ?? []);
  return extensions.map((extension) => `example.${extension}`).find(knowsComments) ?? "example.ts";
}
