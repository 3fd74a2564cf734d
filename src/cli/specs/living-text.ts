import { firstLine } from "../../core/documents/values.ts";
import type { LivingShape } from "../../core/specs/shape.ts";
import { statementText } from "../../core/specs/statement-text.ts";

export function titleLine({ id, text }: Pick<LivingShape, "id" | "text">): string {
  return `${id}  ${firstLine(text, 120)}`;
}

export function livingText(shape: LivingShape, prose = ""): string {
  const { id, from, decisions, last_result: last } = shape;
  return statementText(id, shape, [
    ["From", from.join(", ")],
    ...decisions.map((decision) => ["Decision", decision] as const),
    ["Last result", last ? `${last.passed ? "passed" : "FAILED"} ${last.at.slice(0, 10)}` : ""],
    ["Notes", prose],
  ]);
}
