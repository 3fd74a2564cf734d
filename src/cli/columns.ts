/** Aligns rows of cells by their width on screen. The last cell of a row is never padded. */
export function columns(rows: readonly (readonly string[])[], indent = ""): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (let index = 0; index < row.length - 1; index++) {
      widths[index] = Math.max(widths[index] ?? 0, Bun.stringWidth(row[index] ?? ""));
    }
  }
  const pad = (cell: string, index: number): string =>
    cell + " ".repeat(Math.max(0, (widths[index] ?? 0) - Bun.stringWidth(cell)));
  const line = (row: readonly string[]): string =>
    row.map((cell, index) => (index < row.length - 1 ? pad(cell, index) : cell)).join("  ");
  return rows.map((row) => (indent + line(row)).trimEnd()).join("\n");
}
