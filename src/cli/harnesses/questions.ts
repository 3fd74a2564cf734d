import * as prompts from "@clack/prompts";
import { SpecfloError } from "../../core/errors.ts";
import type { Scope } from "../../core/harnesses/places.ts";
import type { Harness } from "../../core/harnesses/table.ts";

function answered<Value>(answer: Value): Exclude<Value, symbol> {
  if (typeof answer === "symbol") throw cancelled();
  return answer as Exclude<Value, symbol>;
}

export function cancelled(): SpecfloError {
  return new SpecfloError("cancelled", "Cancelled. Nothing was changed.");
}

export async function askHarnesses(found: readonly Harness[]): Promise<string[]> {
  const options = found.map(({ name, title }) => ({ value: name, label: title }));
  const initialValues = found.map(({ name }) => name);
  return answered(await prompts.multiselect({ message: "Install for which harnesses?", options, initialValues }));
}

export async function askScope(): Promise<Scope> {
  const options = [
    { value: "user" as const, label: "user", hint: "every repo of yours" },
    { value: "project" as const, label: "project", hint: "this repo, to commit and share" },
  ];
  return answered(await prompts.select({ message: "In which scope?", options }));
}

export async function confirm(message: string): Promise<boolean> {
  return answered(await prompts.confirm({ message }));
}
