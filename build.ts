import { leanClipanion } from "./scripts/build/lean-clipanion.ts";

// `--quick` skips ahead-of-time compilation: a slower binary, built in a fraction of the time.
const aot = !process.argv.includes("--quick");

await Bun.build({
  entrypoints: ["src/main.ts"],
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
