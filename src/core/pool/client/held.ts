import * as t from "typanion";
import { attempt, SpecfloError } from "../../errors.ts";
import { findRoot } from "../../workspace/workspace.ts";
import { SecretFolder } from "./secret-folder.ts";

// Each leased member has two files in .specflo/leases: `<handle>.token`, and `<handle>.json` to say who issued it.

const isNote = t.isPartial({
  lease: t.isString(),
  team_lease: t.isNullable(t.isString()),
  agent: t.isString(),
  remote: t.isString(),
  url: t.isString(),
  /** Set on release, when the token goes. */
  cause: t.isOptional(t.isString()),
});

export type LeaseNote = t.InferType<typeof isNote>;

export interface Held extends LeaseNote {
  /** What the agent verbs call it: the agent's name, with `@remote` if another remote's member has that name. */
  readonly handle: string;
  readonly token: string | null;
}

export const leaseFolder = (root: string): SecretFolder => new SecretFolder(root, "leases");

export function readHeld(root: string, handle: string): Held | null {
  const folder = leaseFolder(root);
  const note = folder.json(handle, isNote);
  return note && { ...note, handle, token: folder.text(`${handle}.token`) };
}

/** One note that cannot be read does not hide the others. */
export function allHeld(root: string): Held[] {
  const read = leaseFolder(root)
    .names()
    .map((handle) => attempt(() => readHeld(root, handle)));
  return read.filter((held): held is Held => held !== null && !(held instanceof SpecfloError));
}

export function saveHeld(root: string, note: LeaseNote, token: string): Held {
  const other = readHeld(root, note.agent);
  const clash = other?.token && other.remote !== note.remote;
  // The remote's name has been pointed at another daemon, where this lease may still be out.
  if (other?.token && !clash && other.url !== note.url) write(root, { ...other, handle: longHandle(other) });
  const held = { ...note, token, handle: clash ? longHandle(note) : note.agent };
  write(root, held);
  return held;
}

/** Deletes the token and keeps the cause, so that a later verb can name it. */
export function retireHeld(root: string, held: Held, cause: string): void {
  write(root, { ...held, token: null, cause });
}

/** Frees a name for an agent of the user's own. A lease that had it stays within reach under its long handle. */
export function disownName(cwd: string, name: string): void {
  const root = findRoot(cwd);
  const held = root === null ? null : readHeld(root, name);
  if (root === null || !held) return;
  if (held.token) write(root, { ...held, handle: longHandle(held) });
  forgetHeld(root, held);
}

export function forgetHeld(root: string, { handle }: Held): void {
  for (const file of [`${handle}.token`, `${handle}.json`]) leaseFolder(root).remove(file);
}

function longHandle({ agent, remote }: LeaseNote): string {
  return `${agent}@${remote}`;
}

function write(root: string, { handle, token, ...note }: Held): void {
  const folder = leaseFolder(root);
  // In this order, no token ever lies beside the note of another remote.
  folder.remove(`${handle}.token`);
  folder.write(`${handle}.json`, JSON.stringify(note));
  if (token) folder.write(`${handle}.token`, token);
}
