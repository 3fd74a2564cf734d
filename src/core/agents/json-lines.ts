export type Frame = Readonly<Record<string, unknown>>;

/** A run's closing event repeats all of its messages, so a line from pi can be far longer than any one reply. */
const MAX_LINE_BYTES = 256 * 1024 * 1024;

const MAX_NESTING = 500;
const LF = 0x0a;
/** JSON leaves these bare, but terminals obey the first range and some line readers split on the last two. */
const UNSAFE = /[\x7f-\x9f\u2028\u2029]/g;

export function encodeLine(value: object): string {
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value).replace(UNSAFE, escaped)}\n`;
}

/** JSON.parse takes any depth, but whatever then walks or prints the value would overflow the stack. */
function isTooDeep(value: unknown, levels = MAX_NESTING): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isTooDeep(inner, levels - 1));
}

/** Null for anything but a JSON object of a sane depth. */
export function decodeLine(line: string): Frame | null {
  try {
    const value: unknown = JSON.parse(line);
    return typeof value === "object" && !Array.isArray(value) && !isTooDeep(value) ? (value as Frame | null) : null;
  } catch {
    return null;
  }
}

/** Returns a function to feed with chunks. Only LF ends a line; one past `limit` is reported once and skipped. */
export function lineSplitter(
  onLine: (line: string) => void,
  onOverflow: () => void,
  limit: number = MAX_LINE_BYTES,
): (chunk: Uint8Array) => void {
  let parts: Uint8Array[] = [];
  let size = 0;
  const keep = (part: Uint8Array): void => {
    const fitted = size <= limit;
    size += part.length;
    // A copy, since the caller may reuse its buffer.
    if (size <= limit) parts.push(Buffer.from(part));
    else if (fitted) {
      parts = [];
      onOverflow();
    }
  };
  return (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf(LF); end !== -1; end = chunk.indexOf(LF, start)) {
      keep(chunk.subarray(start, end));
      const line = Buffer.concat(parts).toString();
      [parts, size, start] = [[], 0, end + 1];
      if (/\S/.test(line)) onLine(line);
    }
    if (start < chunk.length) keep(chunk.subarray(start));
  };
}
