import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { archiveName, binaryName, CHECKSUMS_FILE, sha256 } from "../../src/core/release/platforms.ts";
import { VERSION } from "../../src/core/version.ts";
import { shellQuote } from "../../src/core/workspace/child-process.ts";
import { compile, hostPlatform } from "./compile.ts";

export const RELEASE_FOLDER = "dist/release";

const MEGABYTE = 1_000_000;
const HOST_LIMITS = { binary: 90 * MEGABYTE, archive: 35 * MEGABYTE };

/** Builds dist/PLATFORM/specflo and its archive in the release folder. */
export async function buildArchive(platform: string, releaseUrl: string | null): Promise<void> {
  const folder = join("dist", platform);
  const outfile = join(folder, binaryName(platform));
  const mode = platform === hostPlatform() ? "aot" : "bytecode";
  await compile({ outfile, mode, platform, releaseUrl });
  copyFileSync("LICENSE", join(folder, "LICENSE"));

  const archive = await archiveOf(folder, [binaryName(platform), "LICENSE"]);
  const sizes = { binary: Bun.file(outfile).size, archive: archive.length };
  const figures = Object.entries(sizes).map(([what, size]) => `${what} ${(size / MEGABYTE).toFixed(1)} MB`);
  console.log(`${platform} (${mode}): ${figures.join(", ")}`);
  // The limits were set on Linux x64; the other platforms' runtimes differ in size.
  const limited = platform === "linux-x64" && mode === "aot";
  if (limited && (sizes.binary > HOST_LIMITS.binary || sizes.archive > HOST_LIMITS.archive)) {
    throw new Error(`The limits are ${HOST_LIMITS.binary} bytes for the binary and ${HOST_LIMITS.archive} packed.`);
  }
  mkdirSync(RELEASE_FOLDER, { recursive: true });
  writeFileSync(join(RELEASE_FOLDER, archiveName(VERSION, platform)), archive);
}

/** The system's tar, because `Bun.Archive` cannot mark a file as executable. */
async function archiveOf(folder: string, files: readonly string[]): Promise<Uint8Array> {
  const tar = await Bun.$`tar -cf - ${files}`
    .cwd(folder)
    .env({ ...process.env, COPYFILE_DISABLE: "1" })
    .arrayBuffer();
  return Bun.gzipSync(tar, { library: "libdeflate", level: 9 });
}

/** Adds what a release needs beside the archives in `folder`: the install script and the checksums. */
export function finishRelease(folder: string, releaseUrl: string | null): void {
  const script = readFileSync(join(import.meta.dir, "../../install.sh"), "utf8");
  const blank = /^default_release_url=$/m;
  if (!blank.test(script)) throw new Error("install.sh has no default_release_url line to fill in.");
  const filled = releaseUrl ? script.replace(blank, (line) => line + shellQuote(releaseUrl)) : script;
  writeFileSync(join(folder, "install.sh"), filled, { mode: 0o755 });

  const files = readdirSync(folder).filter((name) => name !== CHECKSUMS_FILE);
  const lines = files.sort().map((name) => `${sha256(readFileSync(join(folder, name)))}  ${name}\n`);
  writeFileSync(join(folder, CHECKSUMS_FILE), lines.join(""));
}
