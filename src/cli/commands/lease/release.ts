import { Option } from "clipanion";
import { leaseNamed, releaseLease } from "../../../core/pool/client/release.ts";
import { type Report, ReportCommand } from "../../command.ts";
import { remoteOption } from "../../pool/daemon-command.ts";

export default class LeaseRelease extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Agents",
    description: "Give back a lease, or a whole team",
    examples: [
      ["When the work is over or has failed", "$0 lease release lease-0123456789abcdef"],
      ["By its agent's name", "$0 lease release here"],
    ],
  });

  lease = Option.String({ name: "lease" });
  remote = remoteOption();

  async report(): Promise<Report> {
    const { root } = this.workspace();
    const lease = leaseNamed(root, this.lease.trim());
    const { state, cause, stopped } = await releaseLease(root, lease, this.remote);
    const notes = stopped ? [] : ["its member has not stopped. The daemon keeps trying, and the slot stays taken."];
    return { json: { lease, state }, text: `${lease} ${cause}`, notes, exitCode: stopped ? 0 : 1 };
  }
}
