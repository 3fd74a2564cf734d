import { expect, test } from "bun:test";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../support/environment.ts";
import { sandbox } from "../support/sandbox.ts";
import { check } from "./fixtures.ts";

test("specflo keeps its own contracts", () => {
  const { code, stdout } = sandbox({ init: false }).run("contract", "check", "--strict", { cwd: CHECKOUT });
  expect(stdout).toStartWith("Contracts hold");
  expect(code).toBe(0);
});

test("the house rules that have no example catch what they describe", () => {
  const box = sandbox({ init: false, files: { "src/core/utils.ts": "x\n", "src/long.ts": "x\n".repeat(400) } });
  cpSync(join(CHECKOUT, "docs/contracts"), box.path("docs/contracts"), { recursive: true });
  expect(check(box).violations.map(({ rule }) => rule)).toEqual(["STYLE-002", "STYLE-003"]);
});
