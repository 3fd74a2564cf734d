import { expect } from "bun:test";

export const [KIB, MIB] = [1024, 1024 * 1024];

/** Filled to an exact size with one long comment, in two-byte characters so that a count of characters would show. */
export function sized(text, bytes) {
  const room = bytes - Buffer.byteLength(`${text}\n#\n`);
  return `${text}\n#${" ".repeat(room % 2)}${"é".repeat(Math.floor(room / 2))}\n`;
}

export const refusal = (limit) => ({ code: 1, stderr: expect.stringContaining(`over the limit of ${limit}`) });
