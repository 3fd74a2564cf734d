/** How long pi gets to obey an abort or a signal. */
export const GRACE_MS = 5000;

export const LATE: unique symbol = Symbol("late");

/** What `work` gives, or `LATE` once `ms` have passed. Without `ms` there is no limit. */
export async function within<Value>(ms: number | undefined, work: Promise<Value>): Promise<Value | typeof LATE> {
  if (ms === undefined) return work;
  const late = Promise.withResolvers<typeof LATE>();
  const timer = setTimeout(late.resolve, ms, LATE);
  try {
    return await Promise.race([work, late.promise]);
  } finally {
    clearTimeout(timer);
  }
}
