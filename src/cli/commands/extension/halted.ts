import { attempt, SpecfloError } from "../../../core/errors.ts";
import { decidePass, readAutoState } from "../../../core/workflow/auto-state.ts";
import type { Report } from "../../command.ts";
import { ProjectCommand } from "../../pipeline/project-command.ts";

/** For the pi extension: whether `specflo auto` would answer with a stop. It takes no pass and writes nothing. */
export default class ExtensionHalted extends ProjectCommand {
  report(): Report {
    const files = this.project();
    const stop = attempt(() => decidePass(files, readAutoState(files), Number.POSITIVE_INFINITY).stop);
    const halted = stop instanceof SpecfloError || stop !== null;
    return { json: halted, text: String(halted) };
  }
}
