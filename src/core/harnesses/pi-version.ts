// The extension imports this file too, so it uses nothing of Bun's.

/** The first pi in which an extension can dispatch its own command. */
const OLDEST_PI = "0.84.2";

/** What to tell the user of a pi that is too old, or null. */
export function oldPiWarning(version: string): string | null {
  if (version.localeCompare(OLDEST_PI, "en", { numeric: true }) >= 0) return null;
  return `specflo's extension needs pi ${OLDEST_PI} or later, and this is pi ${version}. Update pi.`;
}
