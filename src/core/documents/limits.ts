export const MAX_FIELD_BYTES = 64 * 1024;
export const MAX_ARTIFACT_BYTES = 32 * 1024 * 1024;
/** For a batch, or another tool's file. Turning either into entries takes over 100 times its size in memory. */
export const MAX_BATCH_BYTES = 4 * 1024 * 1024;
/** For config files and front matter. */
export const MAX_SETTINGS_BYTES = 1024 * 1024;
/** Of one anchor. */
export const MAX_YAML_ALIASES = 100;
/** Of all anchors: the library looks through every one for each alias. */
export const MAX_YAML_ALIASES_IN_ALL = 1000;

/** A character takes at most three bytes of UTF-8, so short text need not be measured. */
export function isOver(text: string, bytes: number): boolean {
  return text.length > bytes / 3 && Buffer.byteLength(text) > bytes;
}

export function describeSize(bytes: number): string {
  return bytes >= 1024 * 1024 ? `${bytes / 1024 / 1024} MiB` : `${bytes / 1024} KiB`;
}
