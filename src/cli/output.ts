import { fstatSync, writeSync } from "node:fs";
import { systemCode } from "../core/errors.ts";

// Output goes straight to the file descriptors: opening `process.stdout` costs more than most commands do.
export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

export function isTerminal(descriptor: number): boolean {
  return fstatSync(descriptor).isCharacterDevice() && require("node:tty").isatty(descriptor);
}

export function wantsColor(descriptor: number): boolean {
  return !process.env.NO_COLOR && process.env.TERM !== "dumb" && isTerminal(descriptor);
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it is there to find
const CONTROL = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)/g;

/** Shows control characters as escapes, so that text from a file cannot drive a terminal. */
export function printable(text: string): string {
  return text.replace(CONTROL, (char) => `\\x${char.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** Writes exactly these bytes. Returns false once the reader has gone, which is no error. */
export function writeRaw(descriptor: number, content: string | Uint8Array): boolean {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      if (systemCode(error) === "EPIPE") return false;
      if (systemCode(error) !== "EAGAIN") throw error;
      Bun.sleepSync(1);
    }
  }
  return true;
}

/** Writes whole lines: exact into a pipe or file, and made printable for a terminal. */
export function print(descriptor: number, text: string): boolean {
  if (text === "") return true;
  const safe = isTerminal(descriptor) ? printable(text) : text;
  return writeRaw(descriptor, safe.endsWith("\n") ? safe : `${safe}\n`);
}
