import { join } from "node:path";
import { findFrontMatter } from "../../documents/front-matter.ts";
import { MAX_SETTINGS_BYTES } from "../../documents/limits.ts";
import { readYaml } from "../../documents/yaml-read.ts";
import { SpecfloError, unreadable } from "../../errors.ts";
import { listFolder, readText } from "../../workspace/files.ts";
import { buildDefinition, DEFINITION_FIELDS } from "./definitions.ts";
import { type Declared, Faults, soundOnes } from "./faults.ts";
import * as f from "./fields.ts";
import { buildMember, MEMBER_FIELDS } from "./members.ts";
import type { PoolConfig } from "./model.ts";
import { buildPool, buildTeam, POOL_FIELDS } from "./pools.ts";
import { readProviders } from "./providers.ts";

export const POOL_FILE = "pool.yaml";

const TOP_FIELDS = {
  models_file: f.optional(f.text, null),
  // Accepted and unused: the pool fits no models into memory.
  llama_swap: f.optional(f.text, null),
  accounts: f.entries,
  members: f.entries,
  pools: f.entries,
};
const ACCOUNT_FIELDS = { name: f.name, cap: f.count, key_env: f.variable };

export interface Loaded {
  /** Only to be used if there are no faults. */
  readonly config: PoolConfig;
  readonly faults: readonly string[];
}

export function faultsError(faults: readonly string[]): SpecfloError {
  const advice = "Correct them, then run `specflo serve pool reload`.";
  return new SpecfloError("invalid-pool", ["The pool's configuration has faults.", ...faults, advice].join("\n"));
}

export function sizesOf({ pools, members, teams }: PoolConfig): Record<"pools" | "members" | "teams", number> {
  return { pools: pools.size, members: members.size, teams: teams.size };
}

/** Reads `<root>/pool` whole. Faults name files from there, so that none shows a path of the daemon's machine. */
export function loadPoolConfig(root: string): Loaded {
  const folder = join(root, "pool");
  const faults = new Faults();
  const raw = faults.reading(() => readYaml(readSource(folder, POOL_FILE), { file: POOL_FILE }, "failsafe"));
  const top = f.readFields(raw, TOP_FIELDS, faults.at(POOL_FILE));
  const providers = faults.reading(() => readProviders(folder, top?.models_file ?? null)) ?? [];
  const accounts = faults.named(`${POOL_FILE}: account`, top?.accounts ?? [], ACCOUNT_FIELDS, (account) => ({
    name: account.name,
    cap: account.cap,
    keyEnv: account.key_env,
  }));
  const members = faults.named(`${POOL_FILE}: member`, top?.members ?? [], MEMBER_FIELDS, (values, complain) =>
    buildMember(values, accounts, providers, complain),
  );
  const definitions = readPages(folder, "definitions", DEFINITION_FIELDS, faults, (page, values) =>
    buildDefinition(folder, page, values, faults.at(page.file)),
  );
  const pools = faults.named(`${POOL_FILE}: pool`, top?.pools ?? [], POOL_FIELDS, (values, complain) =>
    buildPool(values, definitions, members, complain),
  );
  // A file that cannot be read may well declare the pools that a team names.
  const teams = readPages(folder, "teams", { roles: f.entries }, faults, ({ file }, { roles }) =>
    raw === undefined || !top ? null : buildTeam(file, roles, pools, faults),
  );
  return {
    config: {
      accounts: soundOnes(accounts),
      members: soundOnes(members),
      pools: soundOnes(pools),
      teams: soundOnes(teams),
    },
    faults: faults.lines.map((line) => line.replaceAll(`${folder}/`, "")),
  };
}

function readSource(folder: string, file: string): string {
  const text = readText(join(folder, file), file, MAX_SETTINGS_BYTES);
  if (text === null) throw unreadable(file, null, "there is no such file. `specflo serve pool init` writes one.");
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}

/** The markdown files of one folder, each an entry with the file's name. */
function readPages<Fields extends Record<string, f.Field<unknown>>, Entry>(
  folder: string,
  kind: string,
  fields: Fields,
  faults: Faults,
  build: (page: { file: string; name: string; body: string }, values: f.Values<Fields>) => Entry | null,
): Declared<Entry> {
  const files = listFolder(join(folder, kind)).flatMap(({ name }) => (/^[^.].*\.md$/i.test(name) ? name : []));
  const read = (file: string, name: string): Entry | null => {
    const text = readSource(folder, file);
    const span = findFrontMatter(text);
    if (!span) throw unreadable(file, 1, "it must start with YAML between two `---` lines.");
    const raw = readYaml(text.slice(span.start, span.end), { file, linesBefore: span.linesBefore }, "failsafe");
    const values = f.readFields(raw, fields, faults.at(file));
    return values && build({ file, name, body: text.slice(span.bodyStart).trim() }, values);
  };
  const entry = (file: string): [string, Entry | null] => {
    const name = file.slice(0, -".md".length);
    return [name, faults.reading(() => read(`${kind}/${file}`, name)) ?? null];
  };
  return new Map(files.sort().map(entry));
}
