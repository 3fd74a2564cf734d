import { eventLines, type RenumberingBody } from "../ledger/ledger.ts";
import { followArchivedProjects } from "./archived.ts";
import { differingScopes, listCommit, readTrees } from "./git-trees.ts";
import type { Layout, Tree } from "./layout.ts";
import { isRecorded } from "./ledger-renumbering.ts";
import type { Operation } from "./operations.ts";
import { type Issue, type Move, type Reconciled, reconcile } from "./reconcile.ts";
import { eventsIn, ledgerPath, type Sides } from "./scope.ts";

/** Our files as they are being mended, one operation after another. Nothing is written. */
export class Mending {
  readonly files: Map<string, string>;
  readonly moves: Move[] = [];
  readonly issues: Issue[] = [];
  /** The scopes that an operation had a hand in. */
  readonly scopes = new Set<string>();

  constructor(
    readonly layout: Layout,
    files: Tree,
  ) {
    this.files = new Map(files);
  }

  /** Whether a ledger says that this operation was repaired. What people changed since then is theirs. */
  hasRepaired({ ours, theirs }: Operation): boolean {
    return [...this.files].some(([path, text]) => {
      const scope = this.layout.placeOf(path)?.scope ?? "";
      const named = [ours, theirs].filter((commit) => commit && path === ledgerPath(scope) && text.includes(commit));
      return named.some((commit) => isRecorded(eventsIn(this.files, scope), commit));
    });
  }

  /** `written` names the tree that git left, and `true` says that every file is as git left it. */
  mend(operation: Operation, written?: string | true): void {
    const { layout } = this;
    const { earlier } = operation;
    const commits = [operation, ...(earlier ? [earlier] : [])].flatMap(({ base, ours, theirs }) => [
      base,
      ours,
      theirs,
    ]);
    const listings = commits.map((commit) => listCommit(layout, commit));
    const isUncommitted = operation.theirs === undefined && operation.name === "unknown";
    const scopes = differingScopes(layout, listings);
    const wanted = (path: string): boolean => isUncommitted || scopes.has(layout.placeOf(path)?.scope ?? "");
    const left = listCommit(layout, written === true ? undefined : written);
    const [asWritten = NONE, ...trees] = readTrees(layout, [left, ...listings], wanted);
    const sidesOf = (
      { name, keeper, ours, theirs }: Operation,
      [base = NONE, a = NONE, b = NONE]: readonly Tree[],
    ): Sides => ({
      trees: followArchivedProjects(layout, { base, ours: a, theirs: isUncommitted ? new Map(this.files) : b }),
      commits: { ours, theirs },
      keeper,
      inferred: name === "unknown",
    });

    let sides = sidesOf(operation, trees);
    const isUntouched = (path: string): boolean =>
      written === true ? wanted(path) : asWritten.get(path) === this.files.get(path);
    const machineMade = new Set(this.files.keys().filter(isUntouched));
    if (earlier) {
      const head = new Mending(layout, sides.trees.ours);
      const corrections = reconcile(layout, sidesOf(earlier, trees.slice(3)), head.files, new Set());
      if (!this.hasRepaired(earlier)) {
        head.take(corrections);
        this.record(corrections.events);
      }
      sides = { ...sides, trees: { ...sides.trees, ours: head.files } };
    }
    this.take(reconcile(layout, sides, this.files, machineMade));
    for (const scope of isUncommitted ? [] : scopes) this.scopes.add(scope);
  }

  private take({ files, events, moves, issues }: Reconciled): void {
    for (const [path, text] of files) {
      if (text === null) this.files.delete(path);
      else this.files.set(path, text);
      this.scopes.add(this.layout.placeOf(path)?.scope ?? path);
    }
    this.record(events);
    this.moves.push(...moves);
    this.issues.push(...issues);
  }

  private record(events: ReadonlyMap<string, readonly RenumberingBody[]>): void {
    for (const [scope, bodies] of events) {
      this.files.set(ledgerPath(scope), (this.files.get(ledgerPath(scope)) ?? "") + eventLines(bodies));
    }
  }
}

const NONE: Tree = new Map();
