export const MAX_FIELD_BYTES = 64 * 1024;
export const MAX_ARTIFACT_BYTES = 32 * 1024 * 1024;
/** For config files and front matter. */
export const MAX_SETTINGS_BYTES = 1024 * 1024;
export const MAX_YAML_ALIASES = 100;

export function describeSize(bytes: number): string {
  return bytes >= 1024 * 1024 ? `${bytes / 1024 / 1024} MiB` : `${bytes / 1024} KiB`;
}
