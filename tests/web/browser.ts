import { chromium } from "playwright-core";
import { findProgram } from "../support/programs.ts";

export const CHROMIUM = findProgram("chromium") ?? findProgram("chromium-browser") ?? findProgram("google-chrome");

/** Playwright's own flags already turn off background networking. The rule keeps every other name from resolving. */
function launchBrowser() {
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  ];
  return chromium.launch({ executablePath: CHROMIUM, args });
}

/**
 * One window to open tabs in. `browser.newPage()` would make a window each time, and Chromium spends more on a window's
 * own interface than on any page of ours.
 */
export async function openWindow() {
  const browser = await launchBrowser();
  const window = await browser.newContext({ viewport: { width: 1400, height: 900 } });
  // A window closes with its last tab.
  await window.newPage();
  return { newTab: () => window.newPage(), close: () => browser.close() };
}
