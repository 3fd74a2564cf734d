import { resolve } from "node:path";
import { Option } from "clipanion";
import { usageError } from "../../../core/errors.ts";
import { chooseRemote } from "../../../core/pool/client/remotes.ts";
import { type Asking, DEFAULT_WAIT_SECONDS, requestLease } from "../../../core/pool/client/request.ts";
import { duration } from "../../../core/pool/config/fields.ts";
import { parseEgress } from "../../../core/pool/egress.ts";
import { isLabel, MAX_LABEL_LENGTH, MAX_WAIT_SECONDS, type Waiting } from "../../../core/pool/wire.ts";
import { parseDuration } from "../../../core/workspace/duration.ts";
import type { Report } from "../../command.ts";
import { print, STDERR } from "../../output.ts";
import { ProjectCommand } from "../../pipeline/project-command.ts";
import { remoteOption } from "../../pool/daemon-command.ts";
import { leasedReport } from "../../pool/leased-report.ts";

export default class LeaseRequest extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Agents",
    description: "Lease a member of a pool, or a whole team",
    examples: [
      ["Take one member, waiting a minute at most", "$0 lease request builders --wait 60"],
      ["Take a team", "$0 lease request --team review"],
    ],
  });

  pool = Option.String({ name: "pool", required: false });
  team = Option.String("--team", { description: "Lease this team, all or nothing, in place of a pool's member" });
  cwd = Option.String("--cwd", { description: "Where the member works (default: where it declares, or else here)" });
  idleLimit = Option.String("--idle-limit", {
    description: "Expire after this long idle, such as 30m (default: the pool's)",
  });
  label = Option.String("--label", { description: "What `pool status` shows (default: this checkout's name)" });
  wait = Option.String("--wait", { description: "How long to wait for a member; 0 does not wait (default: 10m)" });
  egress = Option.String("--egress", {
    description: "The most open class to accept (default: no-train)",
  });
  remote = remoteOption();

  async report(): Promise<Report> {
    const asking = this.asking();
    const target = this.target();
    const remote = chooseRemote(target.workspace.root, this.remote);
    const { pool, team, wait } = asking;
    const onWaiting = ({ full, place }: Waiting): void => {
      const what = pool === undefined ? `team ${team}` : `pool ${pool}`;
      const text = `Waiting up to ${wait} s for ${what}, at place ${place}: ${full}. Interrupt to cancel.`;
      print(
        STDERR,
        this.json ? JSON.stringify({ event: "waiting", pool, team, remote: remote.name, full, place, wait }) : text,
      );
    };
    const interrupt = new AbortController();
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => interrupt.abort());
    const leased = await requestLease(target, remote, asking, { onWaiting, signal: interrupt.signal });
    return leasedReport(leased, this.team, remote.name);
  }

  private asking(): Asking {
    const { pool, team, label, idleLimit } = this;
    if ((pool === undefined) === (team === undefined))
      throw usageError("Name a pool, or give --team NAME, but not both.");
    const wait = this.wait === undefined ? DEFAULT_WAIT_SECONDS : (parseDuration(this.wait) ?? Infinity) / 1000;
    if (wait > MAX_WAIT_SECONDS)
      throw usageError(`--wait takes seconds, or a time such as 10m, from 0 to ${MAX_WAIT_SECONDS} s.`);
    const idleMs = idleLimit === undefined ? undefined : duration.parse(idleLimit);
    if (idleLimit !== undefined && !idleMs) throw usageError(`--idle-limit takes ${duration.accepts}.`);
    if (label !== undefined && !isLabel(label))
      throw usageError(`--label takes one line of ${MAX_LABEL_LENGTH} characters at most.`);
    return {
      ...{ pool, team, label, wait, idle_limit: idleMs && idleMs / 1000 },
      ...{ cwd: this.cwd && resolve(this.cwd), caller_cwd: this.context.cwd },
      egress: this.egress === undefined ? undefined : parseEgress(this.egress, "--egress"),
    };
  }
}
