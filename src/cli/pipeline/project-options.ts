import { Option } from "clipanion";
import * as t from "typanion";

export function priorityOption(): number | undefined {
  const validator = t.cascade(t.isNumber(), t.isInteger(), t.isInInclusiveRange(1, 3));
  return Option.String("--priority", { validator, description: "Ready work is taken lowest first" });
}

export function branchOption(): string | undefined {
  return Option.String("--branch", { description: "The git branch that its work belongs on" });
}
