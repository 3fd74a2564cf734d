import type { BunPlugin } from "bun";

const PROCESS_STREAMS = /^ {4}std(?:in|out|err): process\.std(?:in|out|err),\n/gm;

/**
 * On import Clipanion opens the three process streams and loads `node:tty`, which costs about 2 ms a call.
 * specflo prints through `src/cli/output.ts`, so the build leaves both out.
 */
export const leanClipanion: BunPlugin = {
  name: "lean-clipanion",
  setup(build) {
    // typanion's package names only its CommonJS file, from which nothing unused can be left out.
    build.onResolve({ filter: /^typanion$/ }, () => ({ path: require.resolve("typanion/lib/index.mjs") }));
    build.onLoad({ filter: /clipanion[\\/]lib[\\/]platform[\\/]node\.mjs$/ }, () => ({
      loader: "js",
      contents: "export const getDefaultColorDepth = () => 1; export const getCaptureActivator = () => null;",
    }));
    build.onLoad({ filter: /clipanion[\\/]lib[\\/]advanced[\\/]Cli\.mjs$/ }, async ({ path }) => {
      const source = await Bun.file(path).text();
      if (source.match(PROCESS_STREAMS)?.length !== 3) throw new Error(`${path} changed; update lean-clipanion.ts`);
      return { loader: "js", contents: source.replace(PROCESS_STREAMS, "") };
    });
  },
};
