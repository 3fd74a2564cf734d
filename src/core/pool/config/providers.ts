import { homedir } from "node:os";
import { join, resolve } from "node:path";
import * as t from "typanion";
import { MAX_SETTINGS_BYTES } from "../../documents/limits.ts";
import { unreadable } from "../../errors.ts";
import { harnessNamed } from "../../harnesses/targets.ts";
import { readText } from "../../workspace/files.ts";
import type { Provider, Start } from "./model.ts";

const OPENROUTER = "openrouter";
const OPENROUTER_URL = "https://openrouter.ai/api/v1";

const isModelsFile = t.isPartial({ providers: t.isOptional(t.isRecord(t.isRecord(t.isUnknown()))) });

export function piFolder(): string {
  return harnessNamed("pi").userFolder(homedir());
}

/** The providers of `models_file`, or else of the `models.json` of the user who runs the daemon. */
export function readProviders(folder: string, modelsFile: string | null): Provider[] {
  const label = modelsFile ? "models_file" : "pi's models.json";
  const path = resolve(folder, modelsFile?.replace(/^~(?=\/)/, homedir()) ?? join(piFolder(), "models.json"));
  const text = readText(path, label, MAX_SETTINGS_BYTES);
  if (text === null && modelsFile) throw unreadable(label, null, "there is no such file.");
  try {
    const { providers = {} } = t.as(Bun.JSONC.parse(text?.trim() || "{}"), isModelsFile, { throw: true });
    return Object.entries(providers).map(([name, settings]) => ({ name, settings: { ...settings } }));
  } catch {
    throw unreadable(label, null, 'it must be a JSON object, with the providers by name under "providers".');
  }
}

export function modelsOf({ settings }: Provider): Record<string, unknown>[] {
  return Array.isArray(settings.models) ? settings.models : [];
}

/** Takes `provider/id` or an id that a provider lists. Any other model of a hosted member is OpenRouter's. */
export function chooseProvider(
  providers: readonly Provider[],
  model: string | null,
  hosted: boolean,
): Pick<Start, "provider" | "model"> | null {
  const openRouter = providers.find(({ name }) => name === OPENROUTER) ?? { name: OPENROUTER, settings: {} };
  if (model === null) return { provider: (providers.length === 1 && providers[0]) || openRouter, model };
  const named = [...providers, ...(hosted ? [openRouter] : [])].find(({ name }) => model.startsWith(`${name}/`));
  if (named) return { provider: named, model: model.slice(named.name.length + 1) };
  const listing = providers.find((provider) => modelsOf(provider).some((entry) => entry?.id === model));
  return listing || hosted ? { provider: listing ?? openRouter, model } : null;
}

export function baseUrlOf({ name, settings }: Provider): string | null {
  if (typeof settings.baseUrl === "string") return settings.baseUrl.replace(/\/+$/, "");
  return name === OPENROUTER ? OPENROUTER_URL : null;
}
