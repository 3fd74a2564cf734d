// Finds, in what is committed, the merges, rebases and cherry-picks that may need mending.
import { LEDGER_FILE, RENUMBER_MARK } from "../ledger/ledger.ts";
import { tryGit } from "../workspace/git.ts";
import { damageOf } from "./damage.ts";
import { readFilesAt } from "./git-trees.ts";
import type { Layout } from "./layout.ts";
import { mergeOf, type Operation, rebaseOf } from "./operations.ts";

interface Commit {
  readonly name: string;
  readonly parents: readonly string[];
  /** What a cherry-pick or a rebase keeps of it: author, date and subject. */
  readonly authorship: string;
}

interface Rebase {
  readonly result: string;
  readonly onto: string;
  readonly tip: string;
}

const DEPTH = 200;
const RECENT_PICKS = 20;

export class History {
  private readonly root: string;
  private firstParents: Commit[] | undefined;
  private rebaseList: Rebase[] | undefined;
  private elsewhere: Map<string, Commit[]> | undefined;

  constructor(private readonly layout: Layout) {
    this.root = layout.workspace.root;
  }

  /** The last merge or rebase and the cherry-picks since, oldest first. Git may have finished them without a word. */
  latest(): Operation[] {
    const found: Operation[] = [];
    for (const [depth, commit] of this.recent().entries()) {
      const rebase = this.rebases().find(({ result }) => result === commit.name);
      const [ours, theirs] = commit.parents;
      if (rebase) return [this.rebase(rebase), ...found];
      if (ours && theirs) return [this.operationOf(commit), ...found];
      const pick = depth < RECENT_PICKS && this.cherryPick(commit);
      if (pick) found.unshift(pick);
    }
    return found;
  }

  /** The merges and rebases, oldest first, of which one side did not know of a renumbering. */
  acrossRenumberings(): Operation[] {
    const joins = this.log(["HEAD", "--topo-order"]).flatMap((commit) => {
      const rebase = this.rebases().find(({ result }) => result === commit.name);
      const sides = rebase ? [rebase.onto, rebase.tip] : commit.parents;
      return sides.length > 1 ? { commit, rebase, sides } : [];
    });
    if (joins.length === 0) return [];
    // Given a commit and one parent, git prints the commit if the difference has a line that matches.
    const stdin = joins.flatMap(({ commit, sides }) => sides.map((side) => `${commit.name} ${side}\n`)).join("");
    const search = ["diff-tree", "--stdin", "-r", "-s", `-G${RENUMBER_MARK}`, "--", `*/${LEDGER_FILE}`];
    const found = tryGit(this.root, search, { stdin }) ?? "";
    return joins
      .filter(({ commit }) => found.includes(commit.name))
      .map(({ commit, rebase }) => (rebase ? this.rebase(rebase) : this.operationOf(commit)))
      .reverse();
  }

  /** The operations that brought conflict markers or duplicates into these files, oldest first. */
  culprits(paths: readonly string[]): Operation[] {
    if (this.recent().length === 0) return [];
    const known = new Map<string, number[]>();
    const damageAt = (commit: string): number[] => {
      if (!known.has(commit)) {
        const texts = readFilesAt(this.root, commit, paths);
        known.set(
          commit,
          paths.map((path, index) => damageOf(this.layout, path, texts[index] ?? "").length),
        );
      }
      return known.get(commit) ?? [];
    };
    const found: Operation[] = [];
    const pending = new Set(paths.keys().filter((index) => damageAt("HEAD")[index]));
    for (const commit of pending.size > 0 ? this.log(["HEAD", "--topo-order", "--", ...paths]) : []) {
      const inherited = (index: number): number =>
        Math.max(0, ...commit.parents.map((name) => damageAt(name)[index] ?? 0));
      const worsened = [...pending].filter((index) => (damageAt(commit.name)[index] ?? 0) > inherited(index));
      if (worsened.length > 0) found.unshift(this.operationOf(commit));
      for (const index of worsened) if (inherited(index) === 0) pending.delete(index);
      if (pending.size === 0) break;
    }
    return found;
  }

  private recent(): Commit[] {
    this.firstParents ??= this.log(["HEAD", "--first-parent"]);
    return this.firstParents;
  }

  private operationOf(commit: Commit): Operation {
    const [ours, theirs] = commit.parents;
    if (ours && theirs) return { ...mergeOf(this.root, ours, theirs), result: commit.name };
    const made = ({ onto, result }: Rebase): boolean =>
      tryGit(this.root, ["rev-list", `${onto}..${result}`])?.includes(commit.name) ?? false;
    const rebase = this.rebases().slice(0, RECENT_PICKS).findLast(made);
    if (rebase) return this.rebase(rebase);
    return (
      this.cherryPick(commit) ?? {
        name: "unknown",
        base: ours,
        ours,
        theirs: commit.name,
        result: commit.name,
        keeper: "ours",
      }
    );
  }

  private rebase({ onto, tip, result }: Rebase): Operation {
    return { ...rebaseOf(this.root, onto, tip), result };
  }

  /** The commit that this one is a copy of has the same authorship, and adds no heading that this one does not. */
  private cherryPick({ name, parents: [ours], authorship }: Commit): Operation | null {
    this.elsewhere ??= Map.groupBy(
      this.log(["--all", "--reflog", "--not", "HEAD"], 5000),
      (commit) => commit.authorship,
    );
    const headings = (commit: string): Set<string> => {
      const patch = tryGit(this.root, ["diff-tree", "-p", "-U0", commit, "--", ...this.layout.roots]) ?? "";
      return new Set(patch.match(/^\+###.*/gm)?.map((line) => line.replace(/\d+/g, "")));
    };
    const original = this.elsewhere
      .get(authorship)
      ?.findLast(
        ({ name: other, parents }) =>
          parents.length === 1 && parents[0] !== ours && headings(other).isSubsetOf(headings(name)),
      );
    return original
      ? { name: "cherry-pick", base: original.parents[0], ours, theirs: original.name, result: name, keeper: "ours" }
      : null;
  }

  /** A branch's reflog says where it was moved to, and the entry before that is where it stood. Newest first. */
  private rebases(): Rebase[] {
    if (this.rebaseList) return this.rebaseList;
    const log =
      tryGit(this.root, [
        "log",
        "-g",
        "--branches",
        "--max-count=2000",
        "--no-show-signature",
        "--format=%H %gD %gs",
      ]) ?? "";
    const entries = [...log.matchAll(/^(\w+) (\S+)@\{(\d+)\} (.*)$/gm)];
    const names = new Map(entries.map(([, name, branch, place]) => [`${branch} ${place}`, name]));
    this.rebaseList = entries.flatMap(([, result = "", branch, place, subject = ""]) => {
      const onto = /^[^:]*finish[^:]*: refs\/heads\/\S+ onto ([0-9a-f]+)$/.exec(subject)?.[1];
      const tip = names.get(`${branch} ${Number(place) + 1}`);
      return onto && tip ? { result, onto, tip } : [];
    });
    return this.rebaseList;
  }

  private log(selection: readonly string[], most: number = DEPTH): Commit[] {
    const options = [`--max-count=${most}`, "--no-show-signature", "--format=%H %P%x00%ae %at %s"];
    const lines = tryGit(this.root, ["log", ...options, ...selection])?.match(/.+/g) ?? [];
    return lines.map((line) => {
      const [commits = "", authorship = ""] = line.split("\0");
      const [name = "", ...parents] = commits.trim().split(" ");
      return { name, parents, authorship };
    });
  }
}
