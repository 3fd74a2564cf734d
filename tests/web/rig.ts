import { afterAll, expect, onTestFinished } from "bun:test";
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { cleanEnv } from "../support/environment.ts";
import { testWith } from "../support/programs.ts";
import { sandbox, sandboxAt, until } from "../support/sandbox.ts";
import { CHROMIUM, openWindow } from "./browser.ts";
import { startExplorer } from "./server.ts";
import { buildShop } from "./shop.ts";

export const browserTest = testWith("chromium", "apt-get install chromium", CHROMIUM);
export const SHOP = "docs/projects/gift-cards";

/** Serves the explorer until the test ends, and returns its address. */
export async function serve(box, ...flags) {
  const { url, stop } = await startExplorer(box, "--no-open", ...flags);
  onTestFinished(stop);
  return url;
}

/** Call it at the top of a file. The function that it returns gives a sandbox with its own copy of the shop. */
export function shops() {
  let original = "";
  afterAll(() => original && rmSync(original, { recursive: true }));
  return () => {
    if (!original) {
      original = realpathSync(mkdtempSync(join(tmpdir(), "specflo-")));
      mkdirSync(join(original, "repo"));
      const first = sandboxAt(join(original, "repo"), cleanEnv(original));
      first.ok("init");
      buildShop(first);
    }
    const box = sandbox({ init: false });
    cpSync(join(original, "repo"), box.root, { recursive: true });
    return box;
  };
}

/**
 * Call it at the top of a file, whose tests then share one browser. A test fails if its page throws, breaks its content
 * policy, or requests anything but itself.
 */
export function pages() {
  let browser = null;
  afterAll(async () => (await browser)?.close());
  return async (url, { viewport, colorScheme, faultsExpected } = {}) => {
    browser ??= openWindow();
    const page = await (await browser).newTab();
    if (viewport) await page.setViewportSize(viewport);
    if (colorScheme) await page.emulateMedia({ colorScheme });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content.Security|Trusted/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => request.url().split("#")[0] !== url.split("#")[0] && faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      if (!faultsExpected) expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}

/** The text of each match, once there is one. */
export async function texts(page, selector) {
  await page.waitForSelector(selector, { state: "attached" });
  return page.locator(selector).allTextContents();
}

/** For a list that passes through other states on its way: waits until the texts of the matches are these. */
export async function becomes(page, selector, wanted) {
  const current = () => page.locator(selector).allTextContents();
  await until(async () => Bun.deepEquals(await current(), wanted)).catch(() => {});
  expect(await current()).toEqual(wanted);
}

export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
