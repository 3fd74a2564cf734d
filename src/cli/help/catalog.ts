// The macro loads every command, so a command may reach this file only through `await import`.
import { manualsJson } from "./catalog.macro.ts" with { type: "macro" };
import type { Manual } from "./manual.ts";

/** Read from the classes when the binary is built, so that help and completion load none of them. */
export const MANUALS: readonly Manual[] = JSON.parse(manualsJson());

/** The commands that users are told about. */
export const CATALOG: readonly Manual[] = MANUALS.filter(({ category }) => category !== null);
