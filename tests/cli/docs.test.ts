import { expect, test } from "bun:test";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { commandReference, REFERENCE_FILE } from "../../scripts/command-reference.ts";
import { CONFIG_NAMES } from "../../src/core/workspace/config-keys.ts";
import { CHECKOUT } from "../support/environment.ts";

const read = (page) => readFileSync(join(CHECKOUT, page), "utf8");
const PAGES = [...new Bun.Glob("docs/*.md").scanSync(CHECKOUT), "README.md", "CONTRIBUTING.md", "CHANGELOG.md"];

test("the command reference is what the command classes give today", async () => {
  expect(readFileSync(REFERENCE_FILE, "utf8")).toBe(await commandReference());
});

test("every link between pages leads to a page, and to a heading that it has", () => {
  const anchors = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(join(CHECKOUT, target)) && (!anchor || anchors(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("the README lists every page, and the configuration page every setting", () => {
  expect(PAGES.filter((page) => page.startsWith("docs/") && !read("README.md").includes(`(${page})`))).toEqual([]);
  expect(CONFIG_NAMES.filter((name) => !read("docs/configuration.md").includes(`\`${name}\``))).toEqual([]);
});
