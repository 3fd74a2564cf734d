import type { BuildFacts } from "../../src/core/release/build-facts.ts";
import { inlineMacros } from "./inline-macros.ts";
import { leanClipanion } from "./lean-clipanion.ts";

// Leaves out the parts of Bun that the source never names, which is what keeps the archive within its limit.
// So call Bun's and Node's APIs by name: one that is reached only as `object[key]` may be gone.
const trim = {
  locales: ["en"],
  // Unused, but the compiler cannot prove it. Calling one of these fails when it runs, not when it is built.
  remove: "interpreter native-code native-addons bundler macros inspector profiler test image redis s3 sql http3".split(
    " ",
  ),
};

/** Compiling ahead of time gives the fastest binary, and works only for the platform that does the building. */
const MODES = {
  aot: { compile: { aot: true, trim } },
  bytecode: { bytecode: true, splitting: true, compile: { trim: { locales: trim.locales } } },
  quick: { compile: {} },
} as const;

export interface Compilation extends BuildFacts {
  readonly outfile: string;
  readonly mode: keyof typeof MODES;
}

export function hostPlatform(): string {
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  const libc = process.platform === "linux" && !header.glibcVersionRuntime ? "-musl" : "";
  return `${process.platform.replace("win32", "windows")}-${process.arch}${libc}`;
}

export async function compile({ outfile, mode, ...facts }: Compilation): Promise<void> {
  // Start one with `new Worker(new URL("./scan.worker.ts", import.meta.url))`, written out in full, from a file in the
  // worker's own folder. Without AOT every module sits at the binary's root, so `naming` puts the workers there too,
  // and no two of them may share a file name.
  const workers = [...new Bun.Glob("src/**/*.worker.ts").scanSync()].sort();
  await Bun.build({
    entrypoints: ["src/main.ts", ...workers],
    naming: { entry: "[name].[ext]" },
    plugins: [leanClipanion, inlineMacros],
    define: { SPECFLO_BUILD: JSON.stringify(facts) },
    format: "esm",
    minify: true,
    ...MODES[mode],
    compile: {
      outfile,
      // Bun fetches another platform's runtime from its own @oven/bun-* package on npm, and caches it.
      ...(facts.platform === hostPlatform() ? {} : { target: `bun-${facts.platform}` as Bun.Build.CompileTarget }),
      // A repo's bunfig.toml can preload code and its .env can redirect specflo, so neither is read.
      autoloadBunfig: false,
      autoloadDotenv: false,
      ...MODES[mode].compile,
    },
  });
}
