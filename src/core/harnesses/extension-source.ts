import { bundled } from "../bundle.macro.ts" with { type: "macro" };

/** The pi extension with all its features, as one ES module that runs under Node and Bun. */
export const EXTENSION_SOURCE: string = bundled("extension/index.ts", "node");
