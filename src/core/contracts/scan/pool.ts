import { IDLE, type Job, type Outcome, type Stop } from "./job.ts";

const FILES_PER_WORKER = 400;
const MAX_WORKERS = 8;
const TICK_MS = 50;
/** What one pattern may take over a whole scan: this, and a millisecond more for each file. */
const PATTERN_BUDGET_MS = 5000;

const sharedInts = (length: number): Int32Array => new Int32Array(new SharedArrayBuffer(4 * length));

/**
 * Scans on worker threads, even for one file: nothing can interrupt a running regex, so this thread stays free to
 * see which pattern is stuck. That pattern is then dropped and the scan starts again, so the others still count.
 */
export async function runJob(job: Job): Promise<Outcome> {
  const stops: Stop[] = [];
  for (;;) {
    const stopped = (index: number): boolean => stops.some((stop) => stop.probe === index);
    const probes = job.probes.map((probe, index) => (stopped(index) ? { ...probe, scope: [] } : probe));
    const result = await attemptJob({ ...job, probes });
    if (!Array.isArray(result)) stops.push(result);
    else {
      return {
        hits: result.flatMap((part) => part.hits),
        satisfied: result.flatMap((part) => part.satisfied),
        stops: [...stops, ...result.flatMap((part) => part.stops)],
        skips: result.flatMap((part) => part.skips),
        scanned: result.reduce((sum, part) => sum + part.scanned, 0),
      };
    }
  }
}

async function attemptJob(job: Job): Promise<Outcome[] | Stop> {
  const wanted = Math.ceil(job.files.length / FILES_PER_WORKER);
  const count = wanted > 1 ? Math.min(wanted, navigator.hardwareConcurrency, MAX_WORKERS) : wanted;
  const queue = sharedInts(1);
  const threads = Array.from({ length: count }, () => ({
    worker: new Worker(new URL("./scan.worker.ts", import.meta.url)),
    activity: sharedInts(2).fill(IDLE),
  }));
  const outcomes = threads.map(
    ({ worker, activity }) =>
      new Promise<Outcome>((resolve, reject) => {
        worker.onmessage = (event: MessageEvent<Outcome>) => resolve(event.data);
        worker.onerror = (event) => reject(new Error(event.message));
        worker.postMessage({ job, progress: { queue, activity } });
      }),
  );

  const runaway = Promise.withResolvers<Stop>();
  const spent = job.probes.map(() => 0);
  const watchdog = setInterval(() => {
    for (const { activity } of threads) {
      const [probe, file] = [Atomics.load(activity, 0), Atomics.load(activity, 1)];
      if (probe === IDLE) continue;
      spent[probe] = (spent[probe] ?? 0) + TICK_MS;
      if (spent[probe] > PATTERN_BUDGET_MS + job.files.length)
        runaway.resolve({ probe, file, cause: "it ran too long" });
    }
  }, TICK_MS);
  try {
    return await Promise.race([Promise.all(outcomes), runaway.promise]);
  } finally {
    clearInterval(watchdog);
    for (const { worker } of threads) worker.terminate();
  }
}
