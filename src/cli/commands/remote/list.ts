import { chooseRemote, remoteNames } from "../../../core/pool/client/remotes.ts";
import { columns } from "../../columns.ts";
import { type Report, ReportCommand } from "../../command.ts";

export default class RemoteList extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Agents",
    description: "List this checkout's daemons, without their tokens",
    examples: [["See where leases would come from", "$0 remote list"]],
  });

  report(): Report {
    const { root } = this.workspace();
    const remotes = remoteNames(root).map((name) => ({ name, url: chooseRemote(root, name).url }));
    return {
      json: { remotes },
      text:
        columns(remotes.map(({ name, url }) => [name, url])) || "No remote yet. `specflo remote add` registers one.",
    };
  }
}
