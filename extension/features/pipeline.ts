import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { oldPiWarning } from "../../src/core/harnesses/pi-version.ts";
import { seedColdStarts } from "../pipeline/cold-start.ts";
import { registerContinue } from "../pipeline/continue-command.ts";
import { unlessStale } from "../pipeline/session.ts";
import { watchSeams } from "../pipeline/watch.ts";

// Not a literal, so that the bundler leaves it for the running pi to resolve to itself.
const PI_PACKAGE = ["@earendil-works", "pi-coding-agent"].join("/");

export default function pipeline(pi: ExtensionAPI): void {
  // A pi that was given a role has its own brief, and whoever started it decides what comes next.
  if (process.env.SPECFLO_ROLE) return;
  const warning: Promise<string | null> = import(PI_PACKAGE).then(
    ({ VERSION }) => oldPiWarning(VERSION),
    () => null,
  );
  pi.on(
    "session_start",
    unlessStale(async ({ reason }, ctx) => {
      const text = await warning;
      if (text && reason === "startup") ctx.ui.notify(text, "warning");
    }),
  );
  seedColdStarts(pi);
  registerContinue(pi);
  watchSeams(pi, async () => (await warning) === null);
}
