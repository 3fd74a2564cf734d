import { expect, test } from "bun:test";
import { statSync } from "node:fs";
import { join } from "node:path";
import { BINARY, CHECKOUT } from "../support/environment.ts";
import { emptyHome } from "./release-server.ts";

test("the binary, copied alone into an empty home, sets up a repo and completes a project", async () => {
  const { code, stdout, stderr } = await emptyHome().run(["sh", join(CHECKOUT, "scripts/build/smoke-test.sh"), BINARY]);
  expect(code, stdout + stderr).toBe(0);
  expect(stdout).toEndWith("The smoke test passed.\n");
});

test("the binary is at most 90 MB", () => {
  expect(statSync(BINARY).size).toBeLessThanOrEqual(90_000_000);
});
