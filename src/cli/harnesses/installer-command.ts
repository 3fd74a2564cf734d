import { Option } from "clipanion";
import { type Places, placesAt, type Scope } from "../../core/harnesses/places.ts";
import { scopeNamed } from "../../core/harnesses/targets.ts";
import { ReportCommand } from "../command.ts";

export abstract class InstallerCommand extends ReportCommand {
  scopeFlag = Option.String("--scope", { description: "Every repo of yours, or this one" });

  protected scopeOr(fallback: Scope): Scope {
    return this.scopeFlag === undefined ? fallback : scopeNamed(this.scopeFlag);
  }

  protected places(): Places {
    return placesAt(this.context.cwd);
  }
}

export abstract class HarnessCommand extends InstallerCommand {
  harnesses = Option.Array("--harness", [], { description: "A harness, and its own scope if it differs; repeatable" });
}
