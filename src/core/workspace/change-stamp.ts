import { statSync } from "node:fs";

/** Differs whenever the file does, so that a reader can keep what it made of it. It runs under Node too. */
export function changeStamp(path: string): string {
  try {
    const { ino, size, ctimeMs } = statSync(path);
    return `${path} ${ino} ${size} ${ctimeMs}`;
  } catch {
    return path;
  }
}
