import { homedir } from "node:os";
import SECRETS from "../core/contracts/packs/secrets.yml" with { type: "text" };
import { parseContract } from "../core/contracts/parse-contract.ts";
import { SpecfloError } from "../core/errors.ts";
import { readText } from "../core/workspace/files.ts";
import { replaceFile } from "../core/workspace/replace-file.ts";
import { GENERATOR, pageHtml } from "./html.ts";
import type { Part } from "./model.ts";
import { readPart, sourcesOf } from "./read/sources.ts";

/** The whole of a key, where the pack's pattern stops at its first characters. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[\s\S]*?(?:-----END [A-Z ]{1,40}-----|$)/g;

/** Writes one file that is fit to hand to others, and returns its size. With `slug`, other projects are left out. */
export async function exportPage(root: string, path: string, slug: string | null): Promise<number> {
  const existing = readText(path, path, Infinity);
  if (existing && !existing.includes(GENERATOR)) {
    throw new SpecfloError(
      "exists",
      `${path} exists and is not an earlier export. Remove it, or give --out another name.`,
    );
  }
  const parts: Record<string, Part> = {};
  for (const source of sourcesOf(root)) {
    const isOther = slug !== null && source.key.startsWith("project/") && source.key !== `project/${slug}`;
    if (!isOther) parts[source.key] = await readPart(source);
  }
  if (slug !== null && parts.repo?.kind === "repo") parts.repo = { ...parts.repo, active: slug };
  const scrub = scrubber(root);
  const scrubbed = JSON.parse(JSON.stringify(parts, (_, value) => (typeof value === "string" ? scrub(value) : value)));
  const exported = { at: new Date().toISOString(), parts: scrubbed };
  const html = pageHtml({ watch: false, control: false, exported }, null);
  replaceFile(path, html, { durable: false });
  return Buffer.byteLength(html);
}

/** Hides this machine's paths, and whatever the secrets pack would flag. */
function scrubber(root: string): (text: string) => string {
  const { rules } = parseContract("secrets.yml", SECRETS);
  const secrets = [PRIVATE_KEY, ...rules.flatMap(({ forbidden }) => forbidden.map(({ regex }) => regex))];
  const folder = (path: string): RegExp => new RegExp(`(?<![\\w.-])${RegExp.escape(path)}(?![\\w-])`, "g");
  const replacements: (readonly [RegExp, string])[] = [
    [folder(root), "."],
    ...(homedir().length > 1 ? [[folder(homedir()), "~"] as const] : []),
    ...secrets.map((regex) => [regex, "[redacted]"] as const),
  ];
  return (text) => replacements.reduce((result, [regex, shown]) => result.replace(regex, shown), text);
}
