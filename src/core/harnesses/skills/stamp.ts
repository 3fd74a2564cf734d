const STAMP = /^metadata:\n +installer: specflo\n +source_version: "?([^"\n]+)"?\n +content_hash: "?([^"\n]+)"?\n/m;
const FRONT_MATTER = /^---\n.*?\n(?=---$)/ms;

export interface Stamp {
  readonly version: string;
  readonly hash: string;
}

/** Line endings, a BOM and space at the ends of lines are an editor's or git's doing, and no edit. */
function plain(text: string): string {
  return `${text.replace(/[ \t\r]+$/gm, "").trim()}\n`;
}

/** Of the skill without its stamp. */
export function contentHash(text: string): string {
  return `sha256:${Bun.SHA256.hash(plain(text).replace(STAMP, ""), "hex")}`;
}

/** The stamp goes under `metadata`, which the Agent Skills format keeps for tools and harnesses hide from the model. */
export function stamped(text: string, version: string): string {
  const fields = ["installer: specflo", `source_version: ${version}`, `content_hash: ${contentHash(text)}`];
  return text.replace(FRONT_MATTER, (head) => `${head}metadata:\n${fields.map((field) => `  ${field}\n`).join("")}`);
}

export function readStamp(text: string): Stamp | null {
  const [, version, hash] = STAMP.exec(frontMatterOf(text)) ?? [];
  return version && hash ? { version, hash } : null;
}

export function hasPythonStamp(text: string): boolean {
  const frontMatter = frontMatterOf(text);
  return /^ +installer: agentsquire$/m.test(frontMatter) && /^ +source_package: specflo$/m.test(frontMatter);
}

function frontMatterOf(text: string): string {
  return FRONT_MATTER.exec(plain(text))?.[0] ?? "";
}
