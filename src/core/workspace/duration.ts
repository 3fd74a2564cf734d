const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DURATION = /^(\d+(?:\.\d+)?) *(ms|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:ours?)?|d(?:ays?)?)?$/;

/** Milliseconds for `90`, `90s`, `10m` or `2 hours`. A bare number counts seconds. */
export function parseDuration(text: string): number | null {
  const [, amount, unit = "s"] = DURATION.exec(text.trim().toLowerCase()) ?? [];
  const scale = UNIT_MS[unit] ?? UNIT_MS[unit.charAt(0)];
  return amount === undefined || scale === undefined ? null : Math.round(Number(amount) * scale);
}

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${Number((ms / 1000).toFixed(1))} s`;
  return `${Number((ms / 60_000).toFixed(1))} min`;
}
