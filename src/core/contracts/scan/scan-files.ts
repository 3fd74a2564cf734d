import { type PathTest, scopeTest } from "../scope.ts";
import { blankComments } from "./comments.ts";
import { IDLE, type Job, type Outcome, type Probe, type Progress } from "./job.ts";
import { findPlaces, fingerprintOf, GAVE_UP } from "./matching.ts";
import type { Prefilter } from "./prefilter.ts";
import { readSource, sourceText } from "./source-file.ts";

/** With fewer files than this, building the prefilter costs more than it saves. */
const PREFILTER_FROM = 16;
const MAX_HITS = 100_000;

interface Running extends Probe {
  readonly index: number;
  readonly covers: PathTest;
  hits: number;
  finished: boolean;
}

/** Takes files from the shared queue until none is left. Each is read once and decoded only if a pattern may match. */
export function scanFiles(job: Job, { queue, activity }: Progress): Outcome {
  const outcome: Outcome = { hits: [], satisfied: [], stops: [], skips: [], scanned: 0 };
  const scopes = new Map<string, PathTest>();
  const probes = job.probes.map((probe, index): Running => {
    const covers = scopes.getOrInsertComputed(probe.scope.join("\n"), () => scopeTest(probe.scope, job.aliases));
    return { ...probe, index, covers, hits: 0, finished: false };
  });
  const prefilter = job.files.length < PREFILTER_FROM ? null : createPrefilter(job);

  for (let file = Atomics.add(queue, 0, 1); file < job.files.length; file = Atomics.add(queue, 0, 1)) {
    const path = job.files[file] as string;
    const bytes = readSource(job, path);
    if (!Buffer.isBuffer(bytes)) {
      if (bytes) outcome.skips.push({ ...bytes, file });
      continue;
    }
    outcome.scanned++;
    prefilter?.read(bytes);
    activity[1] = file;
    let text: string | undefined;
    let code: string | undefined;
    for (const probe of probes) {
      const possible = prefilter?.mayMatch(probe.index) ?? true;
      if (probe.finished || (!possible && probe.kind !== "in-every-file") || !probe.covers(path)) continue;
      let places: ReturnType<typeof findPlaces> = [];
      if (possible) {
        const limit = probe.kind === "forbidden" ? MAX_HITS + 1 - probe.hits : 1;
        text ??= sourceText(bytes);
        Atomics.store(activity, 0, probe.index);
        if (probe.ignoreComments) code ??= blankComments(path, text);
        places = findPlaces(probe.regex, (probe.ignoreComments && code) || text, limit);
        Atomics.store(activity, 0, IDLE);
      }
      record(outcome, probe, file, places);
    }
  }
  return outcome;
}

function createPrefilter({ probes }: Job): Prefilter {
  const module = require("./prefilter.ts") as typeof import("./prefilter.ts");
  return new module.Prefilter(probes.map((probe) => probe.regex));
}

function record(outcome: Outcome, probe: Running, file: number, places: ReturnType<typeof findPlaces>): void {
  const stop = (cause: string): void => {
    probe.finished = true;
    outcome.stops.push({ probe: probe.index, file, cause });
  };
  if (places === GAVE_UP) stop("it backtracks too much");
  else if (probe.kind === "forbidden") {
    probe.hits += places.length;
    if (probe.hits > MAX_HITS) stop(`it matched more than ${MAX_HITS} times`);
    else for (const place of places) outcome.hits.push({ ...place, probe: probe.index, file });
  } else if (probe.kind === "in-any-file" && places.length > 0) {
    probe.finished = true;
    outcome.satisfied.push(probe.index);
  } else if (probe.kind === "in-every-file" && places.length === 0) {
    outcome.hits.push({ probe: probe.index, file, line: 1, column: 1, fingerprint: fingerprintOf(probe.regex.source) });
  }
}
