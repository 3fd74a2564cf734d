import { Option } from "clipanion";
import { usageError } from "../../core/errors.ts";
import { ownerSocket } from "../../core/pool/address.ts";
import { chooseRemote, type Remote, remoteNames } from "../../core/pool/client/remotes.ts";
import { RootCommand } from "./root-command.ts";

export const remoteOption = (): string | undefined =>
  Option.String("--remote", { description: "Which daemon, if this checkout has several" });

/** A command that talks to a running daemon: one of the checkout's remotes, or the one whose folder is named. */
export abstract class DaemonCommand extends RootCommand {
  remote = remoteOption();

  protected daemon(): Remote {
    const { remote, rootFlag } = this;
    if (remote !== undefined && rootFlag !== undefined) throw usageError("Give --remote or --root, not both.");
    const checkout = rootFlag === undefined ? this.workspaceIfAny()?.root : undefined;
    const byDefault =
      remote === undefined && process.env.SPECFLO_DAEMON_ROOT && !(checkout && remoteNames(checkout)[0]);
    if (rootFlag === undefined && !byDefault) return chooseRemote(checkout ?? this.workspace().root, remote);
    return { name: this.root, url: "http://localhost", token: "-", unix: ownerSocket(this.root) };
  }
}
