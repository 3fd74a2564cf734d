import { messageOf } from "../../core/errors.ts";
import { readPart, type Source, sourcesOf } from "../read/sources.ts";

interface Held {
  readonly stamp: string;
  readonly json: string;
  /** When it is to be read again though its files have not changed. */
  readonly due: number;
}

const SHORTEST_REST_MS = 2000;
/** A part rests this many times as long as it took to read, so that an open page costs little of a core. */
const REST_FACTOR = 30;

/** The parts as last read. Only those whose files changed are read again. */
export class Library {
  private readonly held = new Map<string, Held>();
  private readonly reading = new Set<string>();
  private sources: readonly Source[] = [];
  private latest: Promise<void> = Promise.resolve();

  /** `onChange` is called whenever `message` may have something new to say. */
  constructor(
    private readonly root: string,
    private readonly onChange: () => void,
  ) {}

  get folders(): string[] {
    return this.sources.flatMap(({ folders }) => folders);
  }

  /** Resolves once all but the parts that follow the code are current. Those are announced as they come. */
  refresh(): Promise<void> {
    this.latest = this.latest.then(async () => {
      this.sources = this.list();
      const keys = new Set(this.sources.map(({ key }) => key));
      for (const key of this.held.keys()) if (!keys.has(key)) this.held.delete(key);
      const stale = this.sources.filter(({ key, stamp }) => {
        const held = this.held.get(key);
        return held?.stamp !== stamp || held.due <= Date.now();
      });
      for (const source of stale) if (!source.followsCode) await this.read(source);
      this.onChange();
      for (const source of stale) {
        if (source.followsCode && !this.reading.has(source.key)) this.read(source).then(() => this.refresh());
      }
    });
    return this.latest;
  }

  /** What a page that holds `seen` lacks, or null if nothing. It brings `seen` up to date. */
  message(seen: Map<string, string>): string | null {
    const changed = [...this.held].filter(([key, { json }]) => seen.get(key) !== json);
    if (changed.length === 0 && seen.size === this.held.size) return null;
    seen.clear();
    for (const [key, { json }] of this.held) seen.set(key, json);
    const keys = JSON.stringify(this.sources.map(({ key }) => key));
    const members = changed.map(([key, { json }]) => `${JSON.stringify(key)}:${json}`);
    return `{"type":"parts","keys":${keys},"changed":{${members.join()}}}`;
  }

  private list(): Source[] {
    try {
      return sourcesOf(this.root);
    } catch (error) {
      const message = messageOf(error);
      return [{ key: "config", folders: [], stamp: message, read: () => ({ kind: "error", message }) }];
    }
  }

  private async read(source: Source): Promise<void> {
    const started = Date.now();
    this.reading.add(source.key);
    const json = JSON.stringify(await readPart(source));
    this.reading.delete(source.key);
    const rest = Math.max(SHORTEST_REST_MS, (Date.now() - started) * REST_FACTOR);
    this.held.set(source.key, { stamp: source.stamp, json, due: source.followsCode ? Date.now() + rest : Infinity });
  }
}
