import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

const TIME_LIMIT_MS = 15_000;

/** The part of `specflo status --json` that the extension reads. Outside a project most of it is absent. */
export interface Status {
  readonly initialized: boolean;
  readonly active_project?: string | null;
  readonly dir?: string;
  /** Why the project could not be read. */
  readonly error?: string;
  readonly phase?: string;
  readonly status?: string;
  readonly progress?: { readonly done: number; readonly total: number };
  readonly context_threshold_percent?: number;
  readonly auto_run?: { readonly under_way: boolean };
}

/** The answer of `specflo auto --json`. */
export interface Pass {
  readonly payload: string;
  readonly stop: boolean;
}

export function program(): string {
  return process.env.SPECFLO_BIN || "specflo";
}

/** A command's stdout, or null if it failed or the binary is missing. */
export async function ask(pi: ExtensionAPI, ...args: string[]): Promise<string | null> {
  const { code, killed, stdout } = await pi.exec(program(), args, { timeout: TIME_LIMIT_MS });
  return code === 0 && !killed ? stdout : null;
}

export async function askJson<Answer>(pi: ExtensionAPI, ...command: string[]): Promise<Answer | null> {
  const stdout = await ask(pi, ...command, "--json");
  try {
    return JSON.parse(stdout ?? "null");
  } catch {
    return null;
  }
}

/** Why specflo gave no answer: its own error, such as a config that it cannot read, or else that it is missing. */
export async function whyNoAnswer(pi: ExtensionAPI): Promise<string> {
  const { stderr } = await pi.exec(program(), ["status"], { timeout: TIME_LIMIT_MS });
  const error = /^error: (.+)$/m.exec(stderr)?.[1];
  if (error) return `specflo: ${error}`;
  return `specflo's extension could not run "${program()}". Put specflo on PATH, or set SPECFLO_BIN to it.`;
}
