import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { MEMORY_SNIPPET } from "../../src/core/harnesses/memory-snippet.ts";
import { CHECKOUT } from "../support/environment.ts";
import { faultOf, quotedCommands } from "./quoted-commands.ts";

async function faultsIn(markdown) {
  const judged = quotedCommands(markdown).map(async (command) => {
    const fault = await faultOf(command);
    return fault ? [`specflo ${command.words.join(" ")}: ${fault}`] : [];
  });
  return (await Promise.all(judged)).flat();
}

const pages = ["*.md", "docs/**/*.md", "skills/**/*.md"].flatMap((glob) => [...new Bun.Glob(glob).scanSync(CHECKOUT)]);

test.each(pages.sort())("every specflo command in %s parses against the real command classes", async (page) => {
  expect(await faultsIn(readFileSync(join(CHECKOUT, page), "utf8"))).toEqual([]);
});

test("every specflo command in the AGENTS.md note parses", async () => {
  expect(quotedCommands(MEMORY_SNIPPET)).toHaveLength(4);
  expect(await faultsIn(MEMORY_SNIPPET)).toEqual([]);
});

test.each([
  "Run `specflo skills instal`.",
  "Run `specflo skills\ninstall --forse`.",
  "Run `specflo skills install|remove`.",
  "Run `specflo init [--forse]`.",
  "Run `CI=1 specflo -C app init here`.",
  "```sh\ncd app && specflo init \\\n  --forse\n```",
  "```console\n$ specflo hook commit-msg\n```",
])("a mistake is caught in %j", async (markdown) => {
  expect(await faultsIn(markdown)).toHaveLength(1);
});
