import { mayHaveContracts } from "../../../core/contracts/presence.ts";
import { attempt, SpecfloError } from "../../../core/errors.ts";
import { counted } from "../../counted.ts";
import { type DoctorRow, editCommand, type Finding, fault, ok, warning } from "../row.ts";

export default {
  name: "contracts",
  async examine({ cwd, workspace: opened }): Promise<Finding[]> {
    if (opened && !mayHaveContracts(opened)) return [];
    const { findingLine } = await import("../../../core/contracts/finding-lines.ts");
    const { journeysOf } = await import("../../../core/contracts/journeys.ts");
    const { contractsWorkspace, loadContracts } = await import("../../../core/contracts/load.ts");
    const { faultsOf } = await import("../../../core/contracts/soundness.ts");
    const workspace = opened ?? attempt(() => contractsWorkspace(cwd));
    if (workspace instanceof SpecfloError) return [];
    const set = loadContracts(workspace);
    if (set.contracts.length === 0) return [];
    const findings = set.contracts
      .flatMap((contract) => faultsOf(contract, set.source))
      .map((found) => fault(findingLine(found), editCommand(found.file)));
    if (journeysOf(set).length > 0 && workspace.config.journey_command === null) {
      const fix = 'specflo config set journey_command "npx playwright test {file}"';
      findings.push(warning("There are journeys, and no journey_command to run their tests.", fix));
    }
    return findings.length > 0 ? findings : [ok(`${counted(set.rules.length, "rule")} in ${set.folder}`)];
  },
} satisfies DoctorRow;
