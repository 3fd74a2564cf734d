import { resolve } from "node:path";
import { Option } from "clipanion";
import * as t from "typanion";
import { usageError } from "../../core/errors.ts";
import { openProject } from "../../core/projects/catalog.ts";
import { SpecfloCommand } from "../command.ts";
import { print, STDERR, STDOUT } from "../output.ts";

export default class Show extends SpecfloCommand {
  static override usage = SpecfloCommand.Usage({
    category: "Projects",
    description: "Explore the projects, living specs, contracts and agents in a browser",
    examples: [
      ["Follow the work as it happens", "$0 show -w"],
      ["One file to attach to a pull request", "$0 show --out plan.html"],
    ],
  });

  watch = Option.Boolean("-w,--watch", false, { description: "Update the page whenever a file changes" });
  port = Option.String("--port", {
    validator: t.cascade(t.isNumber(), t.isInteger(), t.isInInclusiveRange(0, 65535)),
    description: "The port on 127.0.0.1 (default: a free one)",
  });
  noOpen = Option.Boolean("--no-open", false, { description: "Print the address and open no browser" });
  control = Option.Boolean("--control", false, { description: "Add a box to prompt and steer agents" });
  out = Option.String("--out", { description: "Write one self-contained HTML file instead of serving" });
  json = Option.Boolean("--json", false, { description: "Print the address or the file as one line of JSON" });

  execute(): Promise<number> {
    const [workspace, name] = [this.workspace(), this.context.project];
    const slug = name === null ? null : openProject({ workspace, name }).slug;
    return this.out === undefined ? this.serve(workspace.root, slug) : this.export(workspace.root, slug, this.out);
  }

  private async export(root: string, slug: string | null, file: string): Promise<number> {
    if (file === "" || file === "-") throw usageError("--out takes the name of a file, such as plan.html.");
    if (this.watch || this.control || this.port !== undefined)
      throw usageError("--out writes a file and serves nothing, so it goes without -w, --port and --control.");
    const { exportPage } = await import("../../web/export.ts");
    const bytes = await exportPage(root, file, slug);
    print(
      STDOUT,
      this.json ? JSON.stringify({ path: resolve(file), bytes }) : `Wrote ${file} (${Math.ceil(bytes / 1024)} KiB).`,
    );
    return 0;
  }

  private async serve(root: string, slug: string | null): Promise<number> {
    const place = slug === null ? "" : `#/project/${encodeURIComponent(slug)}`;
    const { serveExplorer } = await import("../../web/serve/server.ts");
    const { openBrowser } = await import("../../web/serve/open-browser.ts");
    const { watch, control, port = 0 } = this;
    const explorer = serveExplorer(root, { port, watch, control });
    const stopped = new Promise((stop) => process.once("SIGINT", stop).once("SIGTERM", stop));

    const url = explorer.url + place;
    print(STDOUT, this.json ? JSON.stringify({ url, watch, control }) : url);
    const power = control ? "read your plans and prompt your agents" : "read your plans and your agents' transcripts";
    print(STDERR, `note: anyone on this machine who has the address can ${power}. Ctrl-C stops it.`);
    if (!this.noOpen && !openBrowser(explorer.ticketUrl + place))
      print(STDERR, "note: found no browser to open; paste the address into one.");
    await stopped;
    return 0;
  }
}
