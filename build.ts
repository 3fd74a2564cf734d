import { leanClipanion } from "./scripts/build/lean-clipanion.ts";

// `--quick` skips ahead-of-time compilation: a slower binary, built in a fraction of the time.
const aot = !process.argv.includes("--quick");

// Start one with `new Worker(new URL("./scan.worker.ts", import.meta.url))`, written out in full, from a file in the
// worker's own folder. Without AOT every module sits at the binary's root, so `naming` puts the workers there too,
// and no two of them may share a file name.
const workers = [...new Bun.Glob("src/**/*.worker.ts").scanSync()].sort();

await Bun.build({
  entrypoints: ["src/main.ts", ...workers],
  naming: { entry: "[name].[ext]" },
  plugins: [leanClipanion],
  format: "esm",
  minify: true,
  compile: {
    outfile: "dist/specflo",
    // A repo's bunfig.toml can preload code and its .env can redirect specflo, so neither is read.
    autoloadBunfig: false,
    autoloadDotenv: false,
    ...(aot ? { aot } : {}),
  },
});
