import { Option } from "clipanion";
import { driveMerge } from "../../core/merging/driver.ts";
import { SpecfloCommand } from "../command.ts";
import { print, STDERR } from "../output.ts";

const REASONS = {
  conflict: "both sides changed the same thing. Run `specflo repair`, then settle what it leaves.",
  collision: "both sides used the same ID. Run `specflo repair`, which renumbers one side.",
  renumbered: "the two sides do not use the same numbers. Run `specflo repair`, which brings them together.",
} as const;

/** Git runs it as `specflo merge-driver %O %A %B %P`, and takes any exit code but 0 for a conflict. */
export default class MergeDriver extends SpecfloCommand {
  base = Option.String();
  ours = Option.String();
  theirs = Option.String();
  name = Option.String();

  async execute(): Promise<number> {
    const outcome = await driveMerge(this, this.name);
    if (outcome === "merged") return 0;
    print(STDERR, `specflo: ${this.name}: ${REASONS[outcome]}`);
    return 1;
  }
}
