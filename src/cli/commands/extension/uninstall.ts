import { Option } from "clipanion";
import { extensionFolder, planExtensionUninstall } from "../../../core/harnesses/extension-install.ts";
import type { Report } from "../../command.ts";
import { InstallerCommand } from "../../harnesses/installer-command.ts";
import { carryOut } from "../../harnesses/steps-report.ts";

export default class ExtensionUninstall extends InstallerCommand {
  static override usage = InstallerCommand.Usage({
    category: "Harnesses",
    description: "Remove the pi extension",
    examples: [["From this repo", "$0 extension uninstall --scope project"]],
  });

  force = Option.Boolean("--force", false, { description: "Remove an edited copy too, keeping a backup" });

  report(): Report {
    const places = this.places();
    return carryOut([planExtensionUninstall(extensionFolder(this.scopeOr("user"), places), this.force)], places);
  }
}
