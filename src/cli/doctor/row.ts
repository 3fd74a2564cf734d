import type { Repository } from "../../core/harnesses/hooks/repository.ts";
import { shellQuote } from "../../core/workspace/child-process.ts";
import type { Workspace } from "../../core/workspace/workspace.ts";

/** A fault makes `doctor` exit 1; a warning does not. `fix` is the command line that mends it. */
export type Finding =
  | { readonly status: "ok"; readonly message: string }
  | { readonly status: "warning" | "fault"; readonly message: string; readonly fix: string };

export interface DoctorContext {
  readonly cwd: string;
  /** Null before `init`, and when the config cannot be read. The config row reports both. */
  readonly workspace: Workspace | null;
  /** The one that holds the workspace. It is found once, because starting git costs more than any row does. */
  readonly repository: Repository | null;
}

/** The default export of each file in `rows/`. A row only reads, and runs nothing from the repo. */
export interface DoctorRow {
  /** The row's label, and its `name` in JSON. */
  readonly name: string;
  /** Rows are listed by this number, and those without one come last, by name. */
  readonly order?: number;
  /** No findings means that the row does not apply here. An error that it throws is reported as a fault. */
  examine(context: DoctorContext): readonly Finding[] | Promise<readonly Finding[]>;
}

export const ok = (message: string): Finding => ({ status: "ok", message });
export const warning = (message: string, fix: string): Finding => ({ status: "warning", message, fix });
export const fault = (message: string, fix: string): Finding => ({ status: "fault", message, fix });

/** The fix for a file that only a person can mend. */
export const editCommand = (path: string): string => `\${EDITOR:-vi} ${shellQuote(path)}`;
