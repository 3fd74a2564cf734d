import { Option } from "clipanion";
import { extensionFolder, PI, planExtensionInstall } from "../../../core/harnesses/extension-install.ts";
import { installedPiWarning } from "../../../core/harnesses/installed-pi.ts";
import { requireFound } from "../../../core/harnesses/targets.ts";
import type { Report } from "../../command.ts";
import { InstallerCommand } from "../../harnesses/installer-command.ts";
import { carryOut } from "../../harnesses/steps-report.ts";

const TRUST = "pi loads a project's extension only when started in that folder, and once you trust it.";

export default class ExtensionInstall extends InstallerCommand {
  static override usage = InstallerCommand.Usage({
    category: "Harnesses",
    description: "Install or update the pi extension",
    details: "It is a plain copy, by default for the user. No pi setting is read or written.",
    examples: [["Into this repo", "$0 extension install --scope project"]],
  });

  force = Option.Boolean("--force", false, {
    description: "Replace a folder that specflo did not stamp, with a backup",
  });

  async report(): Promise<Report> {
    const [scope, places] = [this.scopeOr("user"), this.places()];
    requireFound(PI, places);
    const report = carryOut([planExtensionInstall(extensionFolder(scope, places), this.force)], places);
    const notes = [...(report.notes ?? []), scope === "project" ? TRUST : null, await installedPiWarning()];
    return { ...report, notes: notes.filter((note) => note !== null) };
  }
}
