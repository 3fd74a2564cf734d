import { eventLines, RENUMBER_MARK } from "../ledger/ledger.ts";
import { followArchivedProjects } from "./archived.ts";
import type { Issue, Move } from "./findings.ts";
import type { GitTrees } from "./git-trees.ts";
import type { Layout, Tree } from "./layout.ts";
import { isRecorded } from "./ledger-renumbering.ts";
import type { Operation } from "./operations.ts";
import { type Reconciled, reconcile } from "./reconcile.ts";
import { eventsIn, ledgerPath, type Side, type Sides } from "./sides.ts";

const NONE: Tree = new Map();

const isEmpty = ({ files, events, issues }: Reconciled): boolean => files.size + events.size + issues.length === 0;

/** Our files as they are being mended, one operation after another. Nothing is written. */
export class Mending {
  readonly files: Map<string, string>;
  readonly moves: Move[] = [];
  readonly issues: Issue[] = [];
  /** The scopes that an operation had a hand in. */
  readonly scopes = new Set<string>();

  readonly layout: Layout;

  constructor(
    readonly git: GitTrees,
    files: Tree,
  ) {
    this.layout = git.layout;
    this.files = new Map(files);
  }

  get hasRenumberings(): boolean {
    return [...this.files].some(
      ([path, text]) => this.layout.roleOf(path) === "ledger" && text.includes(RENUMBER_MARK),
    );
  }

  /** Whether a ledger says that this operation was repaired. What people changed since then is theirs. */
  hasRepaired({ ours, theirs }: Pick<Operation, Side>): boolean {
    const ledgers = [...this.files].filter(([path]) => this.layout.roleOf(path) === "ledger");
    return [ours, theirs].some((commit = "\0") =>
      ledgers.some(
        ([path, text]) => text.includes(commit) && isRecorded(eventsIn(this.files, this.layout.scopeOf(path)), commit),
      ),
    );
  }

  /** `written` names the tree of the files as git wrote them; `true` says that git has yet to write them. */
  async mend(operation: Operation, written?: string | true): Promise<void> {
    const { layout, files } = this;
    const earlier = operation.earlier?.filter((other) => !this.hasRepaired(other)) ?? [];
    const operations = [operation, ...earlier];
    const {
      scopes,
      trees: [asWritten = NONE, ...trees],
    } = await this.git.differences(
      written === true ? undefined : (written ?? operation.result),
      operations.flatMap(({ base, ours, theirs }) => [base, ours, theirs]),
    );
    const isUncommitted = operation.name === "unknown" && operation.theirs === undefined;
    const sidesOf = async (
      { name, keeper, ours, theirs, fork }: Operation,
      [base = NONE, a = NONE, b = NONE]: readonly Tree[],
    ): Promise<Sides> => ({
      trees: followArchivedProjects(layout, { base, ours: a, theirs: isUncommitted ? new Map(files) : b }),
      fork: fork === undefined ? undefined : await this.git.filesAt(fork, [...base.keys()]),
      commits: { ours, theirs },
      keeper,
      inferred: name === "unknown",
      changedSince: new Set(files.keys().filter((path) => operation.result && asWritten.get(path) !== files.get(path))),
    });

    // A contract is the user's own YAML, which is never merged here.
    const isUntouched = (path: string): boolean =>
      layout.roleOf(path) !== "contract" &&
      (written === true || (written !== undefined && asWritten.get(path) === files.get(path)));
    let sides = await sidesOf(operation, trees);
    if (written === true) for (const [path, text] of sides.trees.ours) if (!files.has(path)) files.set(path, text);
    const machineMade = new Set(files.keys().filter(isUntouched));
    for (const [index, other] of earlier.entries()) {
      const head = new Mending(this.git, sides.trees.ours);
      const corrections = reconcile(layout, await sidesOf(other, trees.slice(3 + 3 * index)), head.files, new Set());
      head.take(corrections);
      this.take({ ...corrections, files: new Map() });
      sides = { ...sides, trees: { ...sides.trees, ours: head.files } };
    }
    const mended = reconcile(layout, sides, files, machineMade);
    // If git's result was right when it was committed, a link that differs now was changed on purpose.
    const wasRight = (): boolean =>
      isEmpty(reconcile(layout, { ...sides, changedSince: new Set() }, asWritten, new Set()));
    if (isEmpty(mended) || sides.changedSince.size === 0 || !wasRight()) this.take(mended);
    if (!isUncommitted) for (const scope of scopes) this.scopes.add(scope);
  }

  private take({ files, events, moves, issues }: Reconciled): void {
    for (const [path, text] of files) {
      if (text === null) this.files.delete(path);
      else this.files.set(path, text);
      this.scopes.add(this.layout.scopeOf(path));
    }
    for (const [scope, bodies] of events) {
      this.files.set(ledgerPath(scope), (this.files.get(ledgerPath(scope)) ?? "") + eventLines(bodies));
    }
    const known = new Set(this.moves.map(({ scope, to }) => `${scope} ${to}`));
    this.moves.push(...moves.filter(({ scope, to }) => !known.has(`${scope} ${to}`)));
    this.issues.push(...issues.filter((issue) => !this.issues.some((other) => Bun.deepEquals(issue, other))));
  }
}
