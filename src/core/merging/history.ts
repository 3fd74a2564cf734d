// Finds, in what is committed, the merges, rebases and cherry-picks that may need mending.
import { posix } from "node:path";
import { LEDGER_FILE, RENUMBER_MARK } from "../ledger/ledger.ts";
import { type Commit, logArgs, parseLog } from "./commit-log.ts";
import { damageOf } from "./damage.ts";
import type { GitTrees } from "./git-trees.ts";
import { ANY_ID } from "./items.ts";
import type { Mending } from "./mending.ts";
import { mergeOf, type Operation, pickOf, rebaseOf } from "./operations.ts";
import { type Rebase, rebasesInReflog } from "./reflog.ts";
import type { Repository } from "./repository.ts";

interface Join {
  readonly commit: Commit;
  readonly rebase: Rebase | undefined;
  readonly sides: readonly string[];
}

type Ledgers = Pick<Mending, "hasRenumberings" | "hasRepaired">;

const DEPTH = 200;
const RECENT_PICKS = 20;

export class History {
  private readonly git: Repository;
  private readonly commits: Promise<Commit[]>;
  private readonly rebases: Promise<Rebase[]>;
  private readonly elsewhere: Promise<Map<string, Commit[]>>;

  /** Git is asked at once, and answers while the caller reads the files. */
  constructor(private readonly trees: GitTrees) {
    this.git = trees.repository;
    this.commits = this.log(["HEAD"]);
    this.rebases = rebasesInReflog(this.git);
    this.elsewhere = this.log(["--all", "--reflog", "--not", "HEAD"], 5000).then((commits) =>
      Map.groupBy(commits, (commit) => commit.authorship),
    );
  }

  /**
   * What git may have finished without a word, oldest first: the last merge or rebase, the cherry-picks since, and each
   * earlier merge or rebase of which one side did not know of a renumbering.
   */
  async unrepaired(ledgers: Ledgers): Promise<Operation[]> {
    const [commits, rebases] = await Promise.all([this.commits, this.rebases]);
    const joins = commits.flatMap((commit): Join[] => {
      const rebase = rebases.find(({ result }) => result === commit.name);
      const sides = rebase ? [rebase.onto, rebase.tip] : commit.parents;
      return sides.length > 1 ? [{ commit, rebase, sides }] : [];
    });
    const [last] = joins;
    const open = joins.filter(({ sides: [ours, theirs] }) => !ledgers.hasRepaired({ ours, theirs }));
    const earlier = await this.acrossRenumberings(
      open.filter((join) => join !== last),
      ledgers.hasRenumberings,
    );
    const operations: Operation[] = [];
    for (const { commit, rebase } of open.filter((join) => join === last || earlier.includes(join)).reverse()) {
      operations.push(await (rebase ? this.rebase(rebase) : this.operationOf(commit)));
    }
    const since = commits.slice(0, last && commits.indexOf(last.commit)).slice(0, RECENT_PICKS);
    for (const commit of since.reverse()) {
      const pick = await this.cherryPick(commit);
      if (pick && !ledgers.hasRepaired(pick)) operations.push(pick);
    }
    // A shallow clone may lack the base, and every entry that one side edited would then pass for two.
    return operations.filter(({ base }) => base !== undefined);
  }

  /** A renumbering by hand or in a living spec is in no ledger, and shows in the headings only. */
  private async acrossRenumberings(joins: readonly Join[], inLedgers: boolean): Promise<Join[]> {
    if (joins.length === 0) return [];
    // Given a commit and one parent, git prints the commit if the difference has a line that matches.
    const stdin = joins.flatMap(({ commit, sides }) => sides.map((side) => `${commit.name} ${side}\n`)).join("");
    const search = (...options: string[]): Promise<string> =>
      this.git.ask(["diff-tree", "--stdin", "-r", ...options], { stdin });
    const markdown = this.trees.layout.roots.map((root) => posix.join(root, "*.md"));
    const [recorded, patches] = await Promise.all([
      inLedgers ? search("-s", `-G${RENUMBER_MARK}`, "--", `*/${LEDGER_FILE}`) : "",
      search("-p", "-U0", "--diff-filter=M", "-G^### ", "--", ...markdown),
    ]);
    const moving = patches.split(/^(?=[0-9a-f]{40,}$)/m).filter(movesAnEntry);
    return joins.filter(
      ({ commit: { name } }) => recorded.includes(name) || moving.some((patch) => patch.startsWith(name)),
    );
  }

  /** The operations that brought conflict markers or duplicates into these files, oldest first. */
  async culprits(paths: readonly string[]): Promise<Operation[]> {
    const known = new Map<string, Promise<number[]>>();
    const damageAt = (commit: string): Promise<number[]> =>
      known.getOrInsertComputed(commit, async () => {
        const texts = await this.trees.filesAt(commit, paths);
        return paths.map((path) => damageOf(this.trees.layout, path, texts.get(path) ?? "").length);
      });
    const found: Operation[] = [];
    const atHead = await damageAt("HEAD");
    const pending = new Set(paths.keys().filter((index) => atHead[index]));
    for (const commit of pending.size > 0 ? await this.log(["HEAD", "--topo-order", "--", ...paths]) : []) {
      const [own, ...parents] = await Promise.all([commit.name, ...commit.parents].map(damageAt));
      const inherited = (index: number): number => Math.max(0, ...parents.map((counts) => counts[index] ?? 0));
      const worsened = [...pending].filter((index) => (own?.[index] ?? 0) > inherited(index));
      if (worsened.length > 0) found.unshift(await this.operationOf(commit));
      for (const index of worsened) if (inherited(index) === 0) pending.delete(index);
      if (pending.size === 0) break;
    }
    return found;
  }

  private async operationOf(commit: Commit): Promise<Operation> {
    const [ours, theirs] = commit.parents;
    if (ours && theirs) return { ...(await mergeOf(this.git, ours, theirs)), result: commit.name };
    for (const rebase of (await this.rebases).slice(0, RECENT_PICKS).reverse()) {
      const made = await this.git.ask(["rev-list", `${rebase.onto}..${rebase.result}`]);
      if (made.includes(commit.name)) return this.rebase(rebase);
    }
    return (
      (await this.cherryPick(commit)) ?? {
        name: "unknown",
        base: ours,
        ours,
        theirs: commit.name,
        result: commit.name,
        keeper: "ours",
      }
    );
  }

  private async rebase({ onto, tip, result }: Rebase): Promise<Operation> {
    return { ...(await rebaseOf(this.git, onto, tip)), result };
  }

  /** The commit that this one is a copy of has the same authorship, and adds no heading that this one does not. */
  private async cherryPick({ name, parents: [ours], authorship }: Commit): Promise<Operation | null> {
    const headings = async (commit: string): Promise<Set<string>> => {
      const patch = await this.git.ask(["diff-tree", "-p", "-U0", commit, "--", ...this.trees.layout.roots]);
      return new Set(patch.match(/^\+###.*/gm)?.map((line) => line.replace(/\d+/g, "")));
    };
    for (const { name: theirs, parents } of (await this.elsewhere).get(authorship)?.toReversed() ?? []) {
      if (parents.length !== 1 || parents[0] === ours) continue;
      const [original, copy] = await Promise.all([headings(theirs), headings(name)]);
      if (original.isSubsetOf(copy)) return { ...(await pickOf(this.git, parents[0], ours, theirs)), result: name };
    }
    return null;
  }

  private async log(selection: readonly string[], most: number = DEPTH): Promise<Commit[]> {
    return parseLog(await this.git.ask(logArgs(selection, most)));
  }
}

/** Whether a patch takes a title from one ID and gives it to another. */
function movesAnEntry(patch: string): boolean {
  const headings = (sign: string): [title: string, id: string][] =>
    Array.from(patch.matchAll(new RegExp(`^[${sign}]### (\\S+) (.*)`, "gm")), ([, id = "", title = ""]) => [
      title.replace(ANY_ID, "$1"),
      id,
    ]);
  const removed = new Map(headings("-"));
  return headings("+").some(([title, id]) => (removed.get(title) ?? id) !== id);
}
