/** Eight hex digits that tell whether a text has changed. It is no defence against forgery; CI is. */
export function fingerprint(text: string): string {
  return Bun.hash.xxHash32(text).toString(16).padStart(8, "0");
}
