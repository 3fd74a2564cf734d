import { messageOf } from "../../core/errors.ts";
import { agentSummaries } from "./agents.ts";
import { Library } from "./library.ts";
import type { Visitor } from "./visitor.ts";
import { folderWatcher } from "./watch.ts";

/** How often agents are asked for their state, and files are looked at in case a watch missed them. */
const LOOK_MS = 1000;

/** Keeps the open pages current. With none open, it reads nothing. */
export class Audience {
  private readonly visitors = new Set<Visitor>();
  private readonly library: Library;
  private readonly watchFolders = folderWatcher(() => this.refresh());
  private looking = false;

  constructor(
    root: string,
    private readonly watch: boolean,
  ) {
    this.library = new Library(root, () => this.publish());
    setInterval(() => this.look(), LOOK_MS);
  }

  /** A page is on its way. The files are read while the browser loads it, and not after it has connected. */
  expect(): void {
    this.library.expire();
    setImmediate(() => this.library.refresh());
  }

  async join(visitor: Visitor): Promise<void> {
    this.visitors.add(visitor);
    await this.refresh();
    await this.tellAgents();
  }

  leave(visitor: Visitor): void {
    this.visitors.delete(visitor);
    visitor.leave();
  }

  private async refresh(): Promise<void> {
    if (this.visitors.size === 0) return;
    await this.library.refresh();
    if (this.watch) this.watchFolders(this.library.folders);
  }

  private publish(): void {
    for (const visitor of this.visitors) {
      const message = this.library.message(visitor.seen);
      if (message !== null) visitor.send(message);
    }
  }

  private async look(): Promise<void> {
    if (this.visitors.size === 0) return;
    if (this.watch) this.refresh();
    if (this.looking) return;
    this.looking = true;
    await this.tellAgents();
    this.looking = false;
  }

  private async tellAgents(): Promise<void> {
    const agents = await agentSummaries().catch((error) => [
      { name: "agents", state: "error", alive: false, facts: [messageOf(error)] },
    ]);
    for (const visitor of this.visitors) visitor.send({ type: "agents", agents });
  }
}
