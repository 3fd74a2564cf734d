import { rmSync } from "node:fs";
import { join } from "node:path";
import * as t from "typanion";
import { decodeLine } from "../../agents/json-lines.ts";
import { readText } from "../../workspace/files.ts";
import { replaceFile } from "../../workspace/replace-file.ts";
import { privateFolder } from "../../workspace/writer.ts";
import type { Run } from "../run-state.ts";
import type { Checkout } from "./checkout.ts";

/** Says what a run is doing in a checkout, so that the next run can clear up after one that was killed. */
export interface Marker {
  readonly slug: string;
  readonly task: string | null;
  readonly branch: string | null;
  /** The checkout's `theirs`, which cannot be worked out later from a .gitignore that an agent has changed. */
  readonly theirs?: readonly string[];
  /** While an agent or a check runs: the tree that specflo's own files go back to. */
  readonly guard?: string;
  /** With `guard`, in the main checkout: that tree, with specflo's own files as the run last saw them. */
  readonly seen?: string;
  /** With `guard`, in a worktree: the commit that HEAD goes back to. */
  readonly head?: string;
  /** While work is moved onto what has landed: the commit that holds it. */
  readonly moving?: string;
  /** While the task is committed: the commit before. */
  readonly landingOn?: string;
  /** With `landingOn`: the attempt that passed. */
  readonly attempt?: number;
  /** With `landingOn`, for work from a worktree: its paths. Any other change in this checkout is a person's. */
  readonly brought?: readonly string[];
}

const markerFile = (root: string, name: string): string => join(root, ".specflo/runs", `${name}.json`);

export function mark(
  run: Run,
  { name, branch, theirs }: Checkout,
  task: string | null,
  stage: Omit<Marker, "slug" | "task" | "branch" | "theirs"> = {},
): void {
  const marker: Marker = { slug: run.slug, task, branch, theirs: [...theirs], ...stage };
  privateFolder(run.workspace.root, "runs");
  replaceFile(markerFile(run.workspace.root, name), JSON.stringify(marker), { durable: false });
}

export function unmark(root: string, name: string): void {
  rmSync(markerFile(root, name), { force: true });
}

/** A step was cut short before what it did to specflo's own files was undone. The next run's recovery does that. */
export function isStillGuarded(root: string, name: string): boolean {
  return readMarker(root, name)?.guard !== undefined;
}

export function readMarker(root: string, name: string): Marker | null {
  const object = t.isOptional(t.cascade(t.isString(), t.matchesRegExp(/^[0-9a-f]+$/)));
  const [task, branch] = [t.isNullable(t.isString()), t.isNullable(t.isString())];
  const paths = t.isOptional(t.isArray(t.isString()));
  const isMarker = t.isPartial({
    slug: t.isString(),
    task,
    branch,
    guard: object,
    seen: object,
    head: object,
    moving: object,
    landingOn: object,
    attempt: t.isOptional(t.isNumber()),
    theirs: paths,
    brought: paths,
  });
  const value: unknown = decodeLine(readText(markerFile(root, name)) ?? "");
  return isMarker(value) ? value : null;
}
