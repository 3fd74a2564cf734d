/** When a key with this `limit_reset` has room again. Weeks start on Monday, and all of it is in UTC. */
export function nextReset(limitReset: unknown, now: number): number {
  const date = new Date(now);
  const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()];
  if (limitReset === "monthly") return Date.UTC(year, month + 1, 1);
  return Date.UTC(year, month, day + (limitReset === "weekly" ? 7 - ((date.getUTCDay() + 6) % 7) : 1));
}
