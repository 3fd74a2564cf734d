const HEADING = /^ {0,3}(#{1,6})[ \t]+(.*)/;
/** `Scope: text`, `**Scope**` and the like, which count as headings of the lowest rank. */
const LABEL = /^(?:[-*] +)?(?:\*\*([a-z][a-z /-]{2,40}):?\*\*:?|([a-z][a-z /-]{2,40}):(?!\/))(.*)/i;
const LABEL_RANK = 7;

/** Words that a checklist of headings is made of, and that stand in for what is yet to be written. */
const FILLER = new Set(
  `acceptance criteria criterion gherkin scenario feature given when then and but scope in out of not journey id
  data-testid sql rls invariants typescript dod definition done pre-flight requirement requirements test tests
  tbd tbc todo tba wip na none xxx lorem ipsum dolor sit amet placeholder to be determined defined written later
  no response the here`.split(/\s+/),
);

/** A template's instructions sit in HTML comments, which a reader never sees. */
export function visibleLines(ticket: string): string[] {
  return ticket.replace(/<!--[\s\S]*?(?:-->|$)/g, "").split(/\r\n?|\n/);
}

/** The lines under every heading or label whose name matches, or null if there is none. */
export function linesUnder(lines: readonly string[], name: RegExp): string[] | null {
  let found: string[] | null = null;
  let openRank = 0;
  let fenced = false;
  for (const line of lines) {
    if (/^\s*(?:```|~~~)/.test(line)) fenced = !fenced;
    const [heading, label] = fenced ? [null, null] : [HEADING.exec(line), LABEL.exec(line)];
    const title = heading?.[2] ?? label?.[1] ?? label?.[2] ?? "";
    const isStep = label !== null && (/^[-*] /.test(line) || /^(?:scenario|feature|given|when|then|and)/i.test(title));
    const rank = heading?.[1]?.length ?? (label && !isStep ? LABEL_RANK : null);
    if (rank !== null && rank <= openRank) openRank = 0;
    if (openRank === 0 && name.test(title.replace(/^[^a-z]+/i, ""))) {
      found ??= [];
      found.push(label?.[3] ?? title.split(":").slice(1).join(":"));
      openRank = rank ?? LABEL_RANK;
    } else if (openRank > 0 && !heading) found?.push(line);
  }
  return found;
}

/** How many different words of a line say something. Text in angle brackets is a blank to fill in. */
export function substance(line: string): number {
  const text = line.replace(/<[^<>]*>/g, "").toLowerCase();
  const words = text.match(/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Hangul}]|[\p{L}\p{N}][\p{L}\p{N}-]+/gu) ?? [];
  return new Set(words.filter((word) => !FILLER.has(word))).size;
}
