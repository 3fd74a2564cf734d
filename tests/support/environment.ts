import { delimiter, dirname, join } from "node:path";

export const CHECKOUT = join(import.meta.dir, "../..");
export const BINARY = join(CHECKOUT, "dist", process.platform === "win32" ? "specflo.exe" : "specflo");

/** An environment built from nothing, so that no key, setting or harness of the developer's gets in. */
export function cleanEnv(home) {
  return {
    HOME: home,
    PATH: [dirname(BINARY), dirname(Bun.which("git")), "/usr/bin", "/bin"].join(delimiter),
    LANG: "C.UTF-8",
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "Test",
    GIT_AUTHOR_EMAIL: "test@example.invalid",
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.invalid",
    GIT_EDITOR: "true",
  };
}
