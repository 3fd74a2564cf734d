import { chromium } from "playwright-core";
import { findProgram } from "../support/programs.ts";

export const CHROMIUM = findProgram("chromium") ?? findProgram("chromium-browser") ?? findProgram("google-chrome");

/** Playwright's own flags already turn off background networking. The rule keeps every other name from resolving. */
export function launchBrowser() {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  ];
  return chromium.launch({ executablePath: CHROMIUM, args });
}
