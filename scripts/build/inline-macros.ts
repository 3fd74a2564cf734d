import { dirname, resolve } from "node:path";
import type { BunPlugin } from "bun";

const MACRO_IMPORT = /^import \{([^}]+)\} from "([^"]+)" with \{ type: "macro" \};$/gm;

/**
 * Bun's ahead-of-time compiler refuses macros, so the build runs them first and leaves their results in the source.
 * A macro's arguments must be JSON literals, and it must be imported under its own name.
 */
export const inlineMacros: BunPlugin = {
  name: "inline-macros",
  setup(build) {
    build.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = await Bun.file(path).text();
      const imports = [...source.matchAll(MACRO_IMPORT)];
      if (imports.length === 0) return;

      const macros: Record<string, (...args: unknown[]) => unknown> = {};
      for (const [, , from = ""] of imports) Object.assign(macros, await import(resolve(dirname(path), from)));
      const names = imports.flatMap(([, list = ""]) => list.match(/\w+/g) ?? []);
      const call = new RegExp(`\\b(${names.join("|")})\\(([^()]*)\\)`, "g");
      const contents = source
        .replace(MACRO_IMPORT, 'import type {$1} from "$2";')
        .replace(call, (_, name: string, args: string) => {
          const result = macros[name]?.(...JSON.parse(`[${args}]`));
          return `(${JSON.stringify(result)} as ReturnType<typeof ${name}>)`;
        });
      return { loader: "ts", contents };
    });
  },
};
