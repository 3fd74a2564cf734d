/** Well inside every file system's limit on a name, with room for a date or a counter. */
const MAX_SLUG_BYTES = 200;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;

/** Letters and digits of any script, with single hyphens between. Empty if the name has none. */
export function slugify(name: string): string {
  const words =
    name
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? [];
  const chars = [...words.join("-")].slice(0, MAX_SLUG_BYTES);
  while (Buffer.byteLength(chars.join("")) > MAX_SLUG_BYTES) chars.pop();
  const slug = chars.join("").replace(/-$/, "");
  return WINDOWS_DEVICE.test(slug) ? `${slug}-project` : slug;
}

/** True for one folder name that stays inside the projects folder. */
export function isFolderName(name: string): boolean {
  return !/^\.{0,2}$|[/\\\0]/.test(name) && Buffer.byteLength(name) < 256;
}
