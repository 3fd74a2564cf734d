import { Option } from "clipanion";
import { updateSelf } from "../../core/release/update.ts";
import { VERSION } from "../../core/version.ts";
import { type Report, ReportCommand } from "../command.ts";
import { leftBehindBy } from "../doctor/left-behind.ts";

export default class Update extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Set up",
    description: "Replace this binary with the newest release",
    details: `
      The download is checked against its checksum and run once before it takes the old binary's place.
      SPECFLO_VERSION names another version and SPECFLO_RELEASE_URL another location.
      No other command looks for updates.
    `,
    examples: [["See whether there is a newer release", "$0 update --check"]],
  });

  check = Option.Boolean("--check", false, { description: "Only say whether there is a newer release" });

  async report(): Promise<Report> {
    const { status, binary, version, owner } = await updateSelf(this);
    const behind = status === "updated" ? leftBehindBy(binary) : [];
    const headline = {
      current: `specflo ${VERSION} is up to date.`,
      available: `specflo ${version} is available; this is ${VERSION}. To update: ${owner?.update ?? "specflo update"}`,
      updated: `Updated ${binary} from ${VERSION} to ${version}.`,
    }[status];
    const advice = behind?.map(({ name, message, fix }) => `${name}: ${message}${fix ? `\n  fix: ${fix}` : ""}`);
    return {
      json: { outcome: status, from: VERSION, to: version, path: binary, managed_by: owner?.name ?? null, behind },
      text: [headline, ...(advice ?? ["Run `specflo doctor` to check the skills and the extension."])].join("\n"),
    };
  }
}
