import { type HeldView, isHeld } from "../wire.ts";
import { callDaemon } from "./call.ts";
import { allHeld } from "./held.ts";
import { chooseRemote, remoteNames } from "./remotes.ts";

export type ListedLease = HeldView[number] & { readonly remote: string };

/** The active leases of this checkout. Each remote is asked about the tokens that it issued, and no others. */
export async function listLeases(root: string, remoteName?: string): Promise<ListedLease[]> {
  const names = remoteNames(root);
  const remotes = (remoteName === undefined && names.length > 1 ? names : [remoteName]).map((name) =>
    chooseRemote(root, name),
  );
  const held = allHeld(root);
  const lists = remotes.map(async (remote): Promise<ListedLease[]> => {
    const own = held.filter((one) => one.remote === remote.name && one.url === remote.url);
    const tokens = own.flatMap(({ token }) => token ?? []);
    if (tokens.length === 0 && remotes.length > 1) return [];
    const views = await callDaemon(remote, "leases/held", isHeld, { body: { tokens } });
    const handles = new Map(own.map(({ lease, handle }) => [lease, handle]));
    return views.map((view) => ({ ...view, agent: handles.get(view.lease) ?? view.agent, remote: remote.name }));
  });
  return (await Promise.all(lists)).flat();
}
