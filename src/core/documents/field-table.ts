import type { Field } from "./document.ts";

const [KEY, START, VALUE_START, VALUE_END, END, WIDTH] = [0, 1, 2, 3, 4, 5];

/** Every field of one document, a row of offsets each. An object a field would be most of a command's memory. */
export class FieldTable {
  length = 0;
  private cells: Int32Array;
  private readonly keys: string[] = [];
  private readonly keyNumbers = new Map<string, number>();

  constructor(readonly text: string) {
    this.cells = new Int32Array(WIDTH * (16 + Math.min(text.length >> 5, 1 << 15)));
  }

  keyNumber(key: string): number {
    return this.keyNumbers.getOrInsertComputed(key, () => this.keys.push(key) - 1);
  }

  add(keyNumber: number, start: number, valueStart: number, valueEnd: number, end: number): void {
    const at = this.length++ * WIDTH;
    if (at === this.cells.length) {
      const grown = new Int32Array(at * 2);
      grown.set(this.cells);
      this.cells = grown;
    }
    const { cells } = this;
    cells[at + KEY] = keyNumber;
    cells[at + START] = start;
    cells[at + VALUE_START] = valueStart;
    cells[at + VALUE_END] = valueEnd;
    cells[at + END] = end;
  }

  /** The last row in `from..to` that has this key, or -1. */
  last(key: string, from: number, to: number): number {
    const number = this.keyNumbers.get(key);
    if (number === undefined) return -1;
    for (let row = to - 1; row >= from; row--) if (this.cell(row, KEY) === number) return row;
    return -1;
  }

  stored(row: number): string {
    return this.text.slice(this.cell(row, VALUE_START), this.cell(row, VALUE_END));
  }

  holds(row: number, value: string): boolean {
    const start = this.cell(row, VALUE_START);
    return this.cell(row, VALUE_END) - start === value.length && this.text.startsWith(value, start);
  }

  field(row: number): Field {
    return {
      key: this.keys[this.cell(row, KEY)] ?? "",
      start: this.cell(row, START),
      end: this.cell(row, END),
      valueStart: this.cell(row, VALUE_START),
      valueEnd: this.cell(row, VALUE_END),
      stored: this.stored(row),
    };
  }

  private cell(row: number, column: number): number {
    return this.cells[row * WIDTH + column] ?? 0;
  }
}
