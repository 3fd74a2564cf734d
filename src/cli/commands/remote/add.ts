import { Option } from "clipanion";
import { MAX_FIELD_BYTES } from "../../../core/documents/limits.ts";
import { saveRemote } from "../../../core/pool/client/remotes.ts";
import { readInput } from "../../../core/workspace/files.ts";
import { type Report, ReportCommand } from "../../command.ts";

export default class RemoteAdd extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Agents",
    description: "Register a daemon for this checkout, or update one",
    examples: [
      [
        "With the token on stdin, so that no process list shows it",
        "$0 remote add home http://127.0.0.1:8741 --token -",
      ],
    ],
  });

  name = Option.String({ name: "name" });
  url = Option.String({ name: "url" });
  token = Option.String("--token", { required: true, description: "From `serve token add`; - reads stdin" });
  ca = Option.String("--ca", { description: "A PEM file with the certificate to trust, if it is your own" });
  allowHttp = Option.Boolean("--allow-http", false, { description: "Accept http:// off loopback, as inside a VPN" });

  async report(): Promise<Report> {
    const { name } = this;
    const { root } = this.workspace();
    const token = (this.token === "-" ? await readInput("-", MAX_FIELD_BYTES) : this.token).trim();
    const ca = this.ca && (await readInput(this.ca, MAX_FIELD_BYTES));
    const url = saveRemote(root, { name, url: this.url, token, ca }, this.allowHttp);
    return { json: { name, url }, text: `Registered ${name} at ${url}. \`specflo pool status\` shows its pool.` };
  }
}
