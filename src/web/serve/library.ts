import type { Part } from "../model.ts";
import { patchOf } from "../patch.ts";
import type { ServerMessage } from "../protocol.ts";
import { failedSource, readPart, type Source, sourcesOf } from "../read/sources.ts";

interface Held {
  readonly stamp: string;
  readonly part: Part;
  readonly readAt: number;
  readonly tookMs: number;
  /** When it is to be read again if it follows the code, though its files have not changed. */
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
  private expiredAt = 0;
  private latest: Promise<void> = Promise.resolve();

  /** `onChange` is called whenever `message` may have something new to say. */
  constructor(
    private readonly root: string,
    private readonly onChange: () => void,
  ) {}

  get folders(): string[] {
    return this.sources.flatMap(({ folders }) => folders);
  }

  /** The next refresh reads the parts that follow the code without waiting out their rest. */
  expire(): void {
    this.expiredAt = performance.now();
  }

  /** Resolves once all but the parts that follow the code are current. Those are announced as they come. */
  refresh(): Promise<void> {
    this.latest = this.latest.then(async () => {
      this.sources = this.list();
      const keys = new Set(this.sources.map(({ key }) => key));
      for (const key of this.held.keys()) if (!keys.has(key)) this.held.delete(key);
      const stale = this.sources.filter(({ key, stamp, followsCode }) => {
        const held = this.held.get(key);
        return (
          held?.stamp !== stamp || (followsCode && (held.due <= performance.now() || held.readAt < this.expiredAt))
        );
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
  message(seen: Map<string, Part>): ServerMessage | null {
    const changed = [...this.held].flatMap(([key, { part }]) =>
      seen.get(key) === part ? [] : [[key, patchOf(seen.get(key), part)] as const],
    );
    if (changed.length === 0 && seen.size === this.held.size) return null;
    seen.clear();
    for (const [key, { part }] of this.held) seen.set(key, part);
    return { type: "parts", keys: this.sources.map(({ key }) => key), changed: Object.fromEntries(changed) };
  }

  private list(): Source[] {
    try {
      return sourcesOf(this.root);
    } catch (error) {
      return [failedSource("config", error)];
    }
  }

  private async read(source: Source): Promise<void> {
    const { key, stamp, followsCode } = source;
    const readAt = performance.now();
    this.reading.add(key);
    const fresh = await readPart(source);
    this.reading.delete(key);
    const tookMs = performance.now() - readAt;
    const before = this.held.get(key);
    // One that is read again and again is mostly as it was, and then no page hears of it.
    const part = followsCode && before && Bun.deepEquals(before.part, fresh) ? before.part : fresh;
    // One slow read may be a busy machine's doing, so it takes two to lengthen the rest.
    const rest = Math.max(SHORTEST_REST_MS, Math.min(tookMs, before?.tookMs ?? tookMs) * REST_FACTOR);
    this.held.set(key, { stamp, part, readAt, tookMs, due: performance.now() + rest });
  }
}
