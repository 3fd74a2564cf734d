import type { Aliases } from "../aliases.ts";
import type { Rule } from "../model.ts";
import type { Place } from "./matching.ts";

/** One pattern of one rule, as a worker needs it. */
export interface Probe extends Pick<Rule, "scope" | "ignoreComments"> {
  readonly regex: RegExp;
  readonly kind: "forbidden" | "in-every-file" | "in-any-file";
}

export interface Job {
  readonly root: string;
  readonly probes: readonly Probe[];
  readonly files: readonly string[];
  readonly aliases: Aliases;
  /** Null when the files are on disk. */
  readonly blobs: ReadonlyMap<string, Uint8Array> | null;
}

/** Memory that all threads of a scan share. */
export interface Progress {
  /** The index of the next file that no worker has taken. */
  readonly queue: Int32Array;
  /** This worker's own: the probe that is running, or IDLE, and then its file. */
  readonly activity: Int32Array;
}

export const IDLE = -1;

/** `probe` and `file` are indexes into the job. A hit of an in-every-file probe is a file that lacks the pattern. */
export interface Hit extends Place {
  readonly probe: number;
  readonly file: number;
}

export interface Stop {
  readonly probe: number;
  readonly file: number;
  readonly cause: string;
}

export interface Skip {
  readonly file: number;
  readonly code: "too-large" | "unreadable-file";
  readonly cause: string;
}

export interface Outcome {
  readonly hits: Hit[];
  /** The in-any-file probes that some file satisfied. */
  readonly satisfied: number[];
  readonly stops: Stop[];
  readonly skips: Skip[];
  scanned: number;
}
