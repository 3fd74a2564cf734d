import type { Entry, Field, Span } from "./document.ts";
import type { FieldTable } from "./field-table.ts";
import { decodeValue } from "./values.ts";

/** An entry as offsets into its document. Text is cut out when it is asked for, since most of it never is. */
export class ParsedEntry implements Entry {
  idStart = 0;
  idEnd = 0;
  titleStart = 0;
  titleEnd = 0;
  /** The heading opens in bold before the ID and closes it after the title. */
  boldTitle = false;
  bodyStart = 0;
  end: number;
  readonly firstRow: number;
  endRow: number;

  constructor(
    private readonly table: FieldTable,
    readonly id: string,
    readonly prefix: string,
    readonly start: number,
  ) {
    this.end = table.text.length;
    this.firstRow = table.length;
    this.endRow = table.length;
  }

  get idSpan(): Span {
    return { start: this.idStart, end: this.idEnd };
  }

  get titleSpan(): Span {
    return { start: this.titleStart, end: this.titleEnd };
  }

  get title(): string {
    const stored = this.table.text.slice(this.titleStart, this.titleEnd);
    return decodeValue(this.boldTitle ? stored.replace(/\*\*$/, "") : stored);
  }

  get fields(): Field[] {
    const fields: Field[] = [];
    for (let row = this.firstRow; row < this.endRow; row++) fields.push(this.table.field(row));
    return fields;
  }

  field(key: string): Field | undefined {
    const row = this.table.last(key, this.firstRow, this.endRow);
    return row === -1 ? undefined : this.table.field(row);
  }

  stored(key: string): string | undefined {
    const row = this.table.last(key, this.firstRow, this.endRow);
    return row === -1 ? undefined : this.table.stored(row);
  }

  holds(key: string, value: string): boolean {
    const row = this.table.last(key, this.firstRow, this.endRow);
    return row !== -1 && this.table.holds(row, value);
  }

  allStored(key: string): string[] {
    const { table, firstRow } = this;
    let row = table.last(key, firstRow, this.endRow);
    if (row === -1) return [];
    const values = [table.stored(row)];
    for (row = table.last(key, firstRow, row); row !== -1; row = table.last(key, firstRow, row))
      values.push(table.stored(row));
    return values.reverse();
  }
}
