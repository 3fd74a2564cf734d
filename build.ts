import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { compile, hostPlatform } from "./scripts/build/compile.ts";
import { buildArchive, finishRelease, RELEASE_FOLDER } from "./scripts/build/release.ts";
import { PLATFORMS } from "./src/core/release/platforms.ts";

const { values: flags } = parseArgs({
  options: {
    // dist/specflo without ahead-of-time compilation: a slower binary, built in a fraction of the time.
    quick: { type: "boolean" },
    // A whole release in dist/release.
    all: { type: "boolean" },
    // The two halves of --all, for a release that is built on several machines.
    platform: { type: "string", multiple: true },
    finish: { type: "boolean" },
    outfile: { type: "string", default: "dist/specflo" },
  },
});

process.chdir(import.meta.dir);
const platforms: readonly string[] = flags.all ? PLATFORMS : (flags.platform ?? []);
const unknown = platforms.find((name) => !PLATFORMS.some((known) => known === name));
if (unknown) throw new Error(`${unknown} is not one of ${PLATFORMS.join(", ")}.`);

if (platforms.length === 0 && !flags.finish) {
  const mode = flags.quick ? "quick" : "aot";
  await compile({ outfile: flags.outfile, mode, platform: hostPlatform(), releaseUrl: null });
} else {
  const releaseUrl = process.env.SPECFLO_RELEASE_URL || null;
  if (flags.all) rmSync(RELEASE_FOLDER, { recursive: true, force: true });
  for (const platform of platforms) await buildArchive(platform, releaseUrl);
  if (flags.all || flags.finish) finishRelease(RELEASE_FOLDER, releaseUrl);
}
