import type { Repository } from "./repository.ts";

export interface Rebase {
  readonly result: string;
  readonly onto: string;
  readonly tip: string;
}

/** A branch's reflog says where it was moved to, and the entry before that is where it stood. Newest first. */
export async function rebasesInReflog(git: Repository): Promise<Rebase[]> {
  const options = ["--max-count=2000", "--no-show-signature", "--format=%H %gD %gs"];
  const log = await git.ask(["log", "-g", "--branches", ...options]);
  const entries = [...log.matchAll(/^(\w+) (\S+)@\{(\d+)\} (.*)$/gm)];
  const names = new Map(entries.map(([, name, branch, place]) => [`${branch} ${place}`, name]));
  return entries.flatMap(([, result = "", branch, place, subject = ""]) => {
    const onto = /^[^:]*finish[^:]*: refs\/heads\/\S+ onto ([0-9a-f]+)$/.exec(subject)?.[1];
    const tip = names.get(`${branch} ${Number(place) + 1}`);
    return onto && tip ? { result, onto, tip } : [];
  });
}
