import { resolve } from "node:path";
import { Option } from "clipanion";
import { usageError } from "../../core/errors.ts";
import { ReportCommand } from "../command.ts";

export const rootOption = (): string | undefined =>
  Option.String("--root", { description: "The daemon's folder (default: $SPECFLO_DAEMON_ROOT)" });

export function daemonRoot(flag: string | undefined): string {
  const root = flag ?? process.env.SPECFLO_DAEMON_ROOT;
  if (!root) throw usageError("Name the daemon's folder with --root DIR, or in SPECFLO_DAEMON_ROOT.");
  return resolve(root);
}

/** A command that works on a daemon's folder, whether or not the daemon is running. */
export abstract class RootCommand extends ReportCommand {
  rootFlag = rootOption();

  protected get root(): string {
    return daemonRoot(this.rootFlag);
  }
}
