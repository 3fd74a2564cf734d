export interface BuildFacts {
  readonly platform: string;
  /** Where this build's releases are published. Only a release build has one. */
  readonly releaseUrl: string | null;
}

declare const SPECFLO_BUILD: BuildFacts | undefined;

/** What the build wrote into this binary. Null under `bun src/main.ts`, where the executable is Bun itself. */
export const BUILD: BuildFacts | null = typeof SPECFLO_BUILD === "undefined" ? null : SPECFLO_BUILD;
