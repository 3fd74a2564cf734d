import { basename } from "node:path";
import { SpecfloError } from "../../errors.ts";
import { openProjectIfAny, type Target } from "../../projects/catalog.ts";
import { transact } from "../../workspace/writer.ts";
import { DEFAULT_EGRESS, type Egress, parseEgress, stricter } from "../egress.ts";
import { isGrant, isWaiting, type LeaseRequest, MAX_LABEL_LENGTH, type Waiting } from "../wire.ts";
import { callDaemon } from "./call.ts";
import { type Held, saveHeld } from "./held.ts";
import { giveBack } from "./release.ts";
import type { Remote } from "./remotes.ts";

export const DEFAULT_WAIT_SECONDS = 600;

export type Asking = Partial<LeaseRequest> & Pick<LeaseRequest, "caller_cwd" | "wait">;

export interface Leased {
  /** The id to release: the team's, or the one member's. */
  readonly id: string;
  readonly members: readonly (Held & { readonly token: string; readonly role: string | null; readonly pool: string })[];
}

/** Leases a member or a team under the project's egress pin, and files the tokens in the checkout. */
export async function requestLease(
  target: Target,
  remote: Remote,
  asking: Asking,
  { onWaiting, signal }: { onWaiting?: (news: Waiting) => void; signal?: AbortSignal },
): Promise<Leased> {
  const { root } = target.workspace;
  const label =
    asking.label ??
    basename(root)
      .replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ")
      .slice(0, MAX_LABEL_LENGTH);
  const body = { ...asking, label, egress: stricter(asking.egress ?? DEFAULT_EGRESS, pinOf(target)) };
  const onEvent = (event: unknown): void => void (isWaiting(event) && onWaiting?.(event));
  const { team_lease, members } = await callDaemon(remote, "leases", isGrant, { body, onEvent, signal });
  const id = team_lease ?? members[0]?.lease;
  if (id === undefined) throw new SpecfloError("daemon-unreachable", `${remote.name} granted a lease with no member.`);
  try {
    const file = ({ lease, agent, token, role, pool }: (typeof members)[number]): Leased["members"][number] => ({
      ...saveHeld(root, { lease, team_lease, agent, remote: remote.name, url: remote.url }, token),
      ...{ token, role, pool },
    });
    return { id, members: transact(root, () => ({ edits: [], result: members.map(file) })) };
  } catch (error) {
    // Nobody could use a member whose token is lost.
    const tokens = members.map(({ token }) => token);
    await giveBack(root, remote, id, tokens).catch(() => {});
    throw error;
  }
}

/** A project that cannot be read throws, since it may have a pin. */
function pinOf(target: Target): Egress {
  const project = openProjectIfAny(target)?.project;
  const pin = project?.keys.get("egress") ?? "open";
  return parseEgress(pin, `The egress of project ${project?.slug}`);
}
