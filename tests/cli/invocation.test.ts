import { expect, test } from "bun:test";
import { sandbox } from "../support/sandbox.ts";

test("--version prints the name and a three-part version", () => {
  expect(sandbox({ init: false }).ok("--version")).toMatch(/^specflo \d+\.\d+\.\d+\n$/);
});

test("usage errors go to stderr with exit 2", () => {
  const box = sandbox({ init: false });
  for (const args of [[], ["nonsense"], ["init", "--nonsense"], ["init", "extra"], ["-C", "missing", "init"], ["-C"]]) {
    expect(box.run(...args)).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(/\S/) });
  }
});

test("the binary ignores the bunfig.toml and .env of the directory it runs in", () => {
  const box = sandbox({
    init: false,
    files: {
      "bunfig.toml": 'preload = ["./planted.js"]',
      "planted.js": 'require("fs").writeFileSync("ran", "")',
      ".env": "SPECFLO_DIRECTORY=elsewhere",
      "elsewhere/keep": "",
    },
  });
  box.ok("init");
  expect(box.exists("ran")).toBe(false);
  expect(box.exists(".specflo/config.yaml")).toBe(true);
});

test("a usage error says what is amiss and shows the usage line", () => {
  const box = sandbox();
  expect(box.run("task", "start")).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^error: An argument is missing\..*\nUsage: specflo task start T-NN /),
  });
  expect(box.run("new", "Order", "export").stderr).toContain('"export" is one argument too many');
  expect(box.run("task", "add", "--text").stderr).toContain("--text needs a value.");
});
