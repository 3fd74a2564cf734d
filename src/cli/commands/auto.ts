import { Option } from "clipanion";
import { attempt, SpecfloError } from "../../core/errors.ts";
import { resolveSlug } from "../../core/projects/catalog.ts";
import { setKillSwitch, takePass } from "../../core/workflow/auto.ts";
import { CONFIG_KEYS, type ConfigKey } from "../../core/workspace/config-keys.ts";
import type { Report } from "../command.ts";
import { ProjectCommand } from "../pipeline/project-command.ts";

export default class Auto extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Unattended",
    description: "Print the next pass of an unattended run; it drives nothing itself",
    examples: [["Stop a run at its next pass", "$0 auto --off"]],
  });

  autonomy = Option.String("--autonomy", { description: "What agents may do unasked (default: autonomy)" });
  maxPasses = Option.String("--max-passes", { description: "How many passes the run gets" });
  off = Option.Boolean("--off", false, { description: "Set the kill switch" });
  on = Option.Boolean("--on", false, { description: "Clear the kill switch" });

  report(): Report {
    if (this.on || this.off) {
      if ((this.on && this.off) || this.json)
        throw new SpecfloError("invalid-input", "Give only one of --on, --off and --json.");
      const slug = setKillSwitch(this.target(), this.off);
      return {
        json: null,
        text: this.off
          ? `The kill switch of ${slug} is set; the next pass halts.`
          : `The kill switch of ${slug} is clear.`,
      };
    }
    const autonomy = flagValue("--autonomy", this.autonomy, CONFIG_KEYS.autonomy);
    const maxPasses = flagValue("--max-passes", this.maxPasses, CONFIG_KEYS.auto_max_passes);
    const target = attempt(() => {
      const chosen = this.target();
      return { ...chosen, name: resolveSlug(chosen) };
    });
    if (target instanceof SpecfloError)
      return { json: { payload: "", stop: true, reason: "unavailable" }, text: "", problems: [target.message] };
    const { config } = target.workspace;
    const pass = takePass(target, {
      autonomy: autonomy ?? config.autonomy,
      maxPasses: maxPasses ?? config.auto_max_passes,
    });
    return { json: pass, text: pass.payload };
  }
}

function flagValue<Value>(
  flag: string,
  typed: string | undefined,
  { parse, accepts }: ConfigKey<Value>,
): Value | undefined {
  const value = typed === undefined ? undefined : parse(typed);
  if (typed !== undefined && value === undefined)
    throw new SpecfloError("invalid-input", `${flag} must be ${accepts}.`);
  return value;
}
