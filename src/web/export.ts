import { homedir } from "node:os";
import SECRETS from "../core/contracts/packs/secrets.yml" with { type: "text" };
import { parseContract } from "../core/contracts/parse-contract.ts";
import { SpecfloError } from "../core/errors.ts";
import { readText } from "../core/workspace/files.ts";
import { replaceFile } from "../core/workspace/replace-file.ts";
import { GENERATOR, pageHtml } from "./html.ts";
import type { Part } from "./model.ts";
import type { Redact } from "./read/markdown.ts";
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
  const [redact, hidePaths] = [secretRedactor(), pathHider(root)];
  const parts: Record<string, Part> = {};
  for (const source of sourcesOf(root, redact, slug)) parts[source.key] = await readPart(source);
  const scrub = (text: string): string => redact(hidePaths(text));
  const scrubbed = JSON.parse(JSON.stringify(parts, (_, value) => (typeof value === "string" ? scrub(value) : value)));
  const exported = { at: new Date().toISOString(), parts: scrubbed };
  const html = pageHtml({ watch: false, control: false, exported }, null);
  replaceFile(path, html, { durable: false });
  return Buffer.byteLength(html);
}

/** Hides whatever the secrets pack would flag. */
function secretRedactor(): Redact {
  const { rules } = parseContract("secrets.yml", SECRETS);
  const secrets = [PRIVATE_KEY, ...rules.flatMap(({ forbidden }) => forbidden.map(({ regex }) => regex))];
  return (text) => secrets.reduce((result, regex) => result.replace(regex, "[redacted]"), text);
}

function pathHider(root: string): (text: string) => string {
  const folder = (path: string): RegExp => new RegExp(`(?<![\\w.-])${RegExp.escape(path)}(?![\\w-])`, "g");
  const [repo, home] = [folder(root), homedir().length > 1 && folder(homedir())];
  return (text) => (home ? text.replace(repo, ".").replace(home, "~") : text.replace(repo, "."));
}
