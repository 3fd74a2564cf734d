import { MIN_LITERAL, requiredLiterals } from "./literals.ts";

const HASH_MASK = 0x7fff;
/** Setting this bit folds ASCII case. It merges some punctuation too, which only lets more files through. */
const FOLD = 0x20;
/** Characters of source code, from the commonest down. */
const COMMON = "etrnsoiaclpdum.f()h,g=b;/_v\"y'x:w{}*k";

const roll = (hash: number, byte: number): number => ((hash << 5) ^ (byte | FOLD)) & HASH_MASK;

interface Literal {
  readonly bytes: Uint8Array;
  /** The index of the last of the three bytes by which it is looked up. */
  readonly anchor: number;
  /** The last file in which it was found. */
  seenIn: number;
}

/** Finds the literals of all patterns in one pass over a file's bytes, so that most patterns never run. */
export class Prefilter {
  private readonly bucketOf = new Uint16Array(HASH_MASK + 1);
  private readonly buckets: Literal[][] = [[]];
  private readonly needs: readonly (readonly Literal[][])[];
  private file = 0;

  constructor(regexes: readonly RegExp[]) {
    const known = new Map<string, Literal>();
    const literal = (text: string): Literal => known.getOrInsertComputed(text, () => this.register(text));
    this.needs = regexes.map((regex) => requiredLiterals(regex).map((clause) => clause.map(literal)));
  }

  read(bytes: Uint8Array): void {
    const bucketOf: Uint16Array = this.bucketOf;
    const length: number = bytes.length;
    this.file++;
    let hash = 0;
    for (let at = 0; at < length; at++) {
      hash = roll(hash, bytes[at] as number);
      const bucket = bucketOf[hash] as number;
      if (bucket !== 0) this.confirm(this.buckets[bucket] as Literal[], bytes, at);
    }
  }

  /** False only if the regex at this index cannot match the file last read. */
  mayMatch(index: number): boolean {
    for (const clause of this.needs[index] ?? []) {
      if (!clause.some((literal) => literal.seenIn === this.file)) return false;
    }
    return true;
  }

  private confirm(literals: readonly Literal[], bytes: Uint8Array, at: number): void {
    for (let index = 0; index < literals.length; index++) {
      const literal = literals[index] as Literal;
      const wanted: Uint8Array = literal.bytes;
      const start = at - literal.anchor;
      if (literal.seenIn === this.file || start < 0 || start + wanted.length > bytes.length) continue;
      let same = 0;
      while (same < wanted.length && ((bytes[start + same] as number) | FOLD) === wanted[same]) same++;
      if (same === wanted.length) literal.seenIn = this.file;
    }
  }

  private register(text: string): Literal {
    const bytes = Uint8Array.from(text, (char) => char.charCodeAt(0) | FOLD);
    const anchor = rarestWindow(text) + MIN_LITERAL - 1;
    const hash = bytes.subarray(anchor + 1 - MIN_LITERAL, anchor + 1).reduce(roll, 0);
    const literal: Literal = { bytes, anchor, seenIn: 0 };
    this.bucketOf[hash] ||= this.buckets.push([]) - 1;
    this.buckets[this.bucketOf[hash] as number]?.push(literal);
    return literal;
  }
}

function rarestWindow(text: string): number {
  const rarity = (at: number): number => Math.log(COMMON.indexOf(text.charAt(at)) + 1 || COMMON.length);
  let [best, bestScore] = [0, -1];
  for (let start = 0; start + MIN_LITERAL <= text.length; start++) {
    const score = rarity(start) + rarity(start + 1) + rarity(start + 2);
    if (score > bestScore) [best, bestScore] = [start, score];
  }
  return best;
}
