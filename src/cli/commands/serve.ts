import { Option } from "clipanion";
import { usageError } from "../../core/errors.ts";
import { SpecfloCommand } from "../command.ts";
import { print, STDERR, STDOUT } from "../output.ts";
import { parseCommand } from "../parse.ts";
import { daemonRoot, rootOption } from "../pool/root-command.ts";
import { findCommandPath, loadCommand } from "../registry.ts";

export default class Serve extends SpecfloCommand {
  static override usage = SpecfloCommand.Usage({
    category: "Agents",
    description: "Run the daemon that leases out a pool of agents",
    examples: [
      ["On this machine only", "$0 serve --root ~/pool"],
      ["For other machines", "$0 serve --root ~/pool --bind 0.0.0.0 --tls-cert cert.pem --tls-key key.pem"],
    ],
  });

  root = rootOption();
  bind = Option.String("--bind", "127.0.0.1", { description: "The address to listen on (default: 127.0.0.1)" });
  port = Option.String("--port", "8741", { description: "The port, or 0 for any free one (default: 8741)" });
  cert = Option.String("--tls-cert", { description: "The certificate chain, as a PEM file" });
  key = Option.String("--tls-key", { description: "Its private key, as a PEM file" });
  behindProxy = Option.Boolean("--behind-proxy", false, {
    description: "Serve plain HTTP off loopback: a proxy adds TLS",
  });
  json = Option.Boolean("--json", false, { description: "Print the address as one line of JSON" });
  // `serve --root DIR token add NAME` arrives here, with its subcommand's words and flags.
  subcommand = Option.Rest({ name: "subcommand" });
  role = Option.String("--role", { hidden: true });
  remote = Option.String("--remote", { hidden: true });

  async execute(): Promise<number> {
    if (this.subcommand.length > 0) return this.handOn();
    const { bind, cert, key, behindProxy } = this;
    if (!/^\d+$/.test(this.port) || Number(this.port) > 65_535) throw usageError("--port takes a number up to 65535.");
    if (!cert !== !key) throw usageError("Give --tls-cert and --tls-key together.");
    const root = daemonRoot(this.root);
    const { openDaemon } = await import("../../core/pool/daemon/serve.ts");
    const tls = cert && key ? { cert, key } : null;
    const log = (line: string): void => void print(STDERR, `${new Date().toISOString()} ${line}`);
    const { url, close } = await openDaemon({ root, bind, port: Number(this.port), tls, behindProxy, log });
    print(STDOUT, this.json ? JSON.stringify({ url, root, pid: process.pid }) : `Serving ${root} at ${url}`);
    await new Promise((stop) => process.on("SIGINT", stop).on("SIGTERM", stop));
    close();
    return 0;
  }

  private async handOn(): Promise<number> {
    const words = ["serve", ...this.subcommand];
    const path = findCommandPath(words);
    if (!path || path.length === 1)
      throw usageError(`Unknown command ${words.join(" ")}. See \`specflo serve --help\`.`);
    const values = Object.entries({ root: this.root, role: this.role, remote: this.remote });
    const flags = values.flatMap(([name, value]) => (value === undefined ? [] : `--${name}=${value}`));
    const args = [...words, ...flags, ...(this.json ? ["--json"] : [])];
    return (await parseCommand(await loadCommand(path), args, this.context)?.execute()) ?? 0;
  }
}
