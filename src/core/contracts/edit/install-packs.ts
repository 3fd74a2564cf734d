import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { usageError } from "../../errors.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Edit, transact } from "../../workspace/writer.ts";
import { contractsFolder } from "../load.ts";
import accessibility from "../packs/accessibility.yml" with { type: "text" };
import injection from "../packs/injection.yml" with { type: "text" };
import secrets from "../packs/secrets.yml" with { type: "text" };
import testIntegrity from "../packs/test-integrity.yml" with { type: "text" };

const PACKS: ReadonlyMap<string, string> = new Map([
  ["secrets", secrets],
  ["injection", injection],
  ["test-integrity", testIntegrity],
  ["accessibility", accessibility],
]);

export interface InstalledPack {
  readonly pack: string;
  readonly file: string;
  /** False when the file was there already. It is the user's from then on, and is never replaced. */
  readonly written: boolean;
}

/** With no name, every pack. */
export function installPacks(workspace: Workspace, typed: readonly string[]): InstalledPack[] {
  const names = new Set(typed.length > 0 ? typed.map((name) => name.toLowerCase().replaceAll("_", "-")) : PACKS.keys());
  const unknown = [...names].find((name) => !PACKS.has(name));
  if (unknown !== undefined)
    throw usageError(`No pack is called ${unknown}. Choose from ${[...PACKS.keys()].join(", ")}.`);
  return transact(workspace.root, () => {
    const result = [...names].map((pack) => {
      const file = posix.join(contractsFolder(workspace), `${pack}.yml`);
      return { pack, file, written: !existsSync(join(workspace.root, file)) };
    });
    const edits = result
      .filter(({ written }) => written)
      .map(
        ({ pack, file }): Edit => ({ kind: "write", path: join(workspace.root, file), text: PACKS.get(pack) ?? "" }),
      );
    return { edits, result };
  });
}
