const FENCE_OPENING = /[ \t]*(`{3,}(?=[^`\n]*(?:\n|$))|~{3,})/y;
const STATUS_THEN_ENTRY = /\n- Status: (?:active|superseded)[^\n]*\n(?:(?!###? )[^\n]*\n){0,20}### [A-Z]+-\d+ /;

/** Finds where code fences and HTML comments end. It remembers each search, so that many openers cost no more than one. */
export class InertBlocks {
  unclosed = false;
  private readonly closers = new Map<string, { at: number; end: number }>();

  constructor(private readonly text: string) {}

  /**
   * If a block opens at `at` (the first character on its line that is not a space), the offset past its last line.
   * The Python specflo stored values unescaped, so inside a half-read entry (`midEntry`) a stray fence may seem to run
   * on over later entries. That one is plain text.
   */
  endOf(at: number, midEntry: boolean): number | null {
    if (this.text.startsWith("<!--", at)) return this.closer("-->[^\\n]*(?:\\n|$)", at + 2);
    FENCE_OPENING.lastIndex = at;
    const marks = FENCE_OPENING.exec(this.text)?.[1];
    if (marks === undefined) return null;
    const end = this.closer(`\\n[ \\t]*${marks[0]}{${marks.length},}[ \\t]*(?:\\r?\\n|$)`, FENCE_OPENING.lastIndex);
    return end !== null && midEntry && STATUS_THEN_ENTRY.test(this.text.slice(at, end)) ? null : end;
  }

  private closer(pattern: string, from: number): number | null {
    let known = this.closers.get(pattern);
    if (!known || known.at < from) {
      const search = new RegExp(pattern, "g");
      search.lastIndex = from;
      const match = search.exec(this.text);
      known = match ? { at: match.index, end: search.lastIndex } : { at: Number.POSITIVE_INFINITY, end: -1 };
      this.closers.set(pattern, known);
    }
    this.unclosed ||= known.end === -1;
    return known.end === -1 ? null : known.end;
  }
}
