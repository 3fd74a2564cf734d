import { expect, test } from "bun:test";
import { statSync } from "node:fs";
import { rawClient, rig } from "../agents/rig.ts";
import { unrulyPi } from "../agents/unruly.ts";
import { bearer, poolRig, quick, writePool } from "../pool/rig.ts";
import { copyBinaryTo, emptyHome, releaseFiles, serve, standIn } from "../release/release-server.ts";
import { sandbox } from "../support/sandbox.ts";
import { KIB, MIB, refusal, sized } from "./sized.ts";

/** A request of an exact size. */
const padded = (fields, bytes) => JSON.stringify(fields).padEnd(bytes);

test("an agent takes a prompt of 8 MiB, a request of 56 MiB and 500 levels, and serves on after one that is over", async () => {
  const box = rig();
  const { paths } = await box.launch("a", "--pi-cmd", unrulyPi());
  const prompt = (bytes) => box.agent("prompt", "a", { stdin: sized("Hi", bytes) });
  expect(await prompt(8 * MIB + 1)).toMatchObject(refusal("8 MiB"));
  expect((await prompt(8 * MIB)).stdout === `echo: ${sized("Hi", 8 * MIB)}`).toBe(true);
  const client = rawClient(paths.socket);
  const nested = (levels) => `{"type":"status","id":${"[".repeat(levels - 1)}${"]".repeat(levels - 1)}}`;
  for (const [request, code] of [
    [{ type: "prompt", message: sized("Hi", 8 * MIB + 1) }, "limit"],
    [padded({ type: "status" }, 56 * MIB + 1), "bad-request"],
    [padded({ type: "status" }, 56 * MIB), undefined],
    [nested(501), "bad-request"],
    [nested(500), undefined],
  ]) {
    expect((await client.ask(request)).code).toBe(code);
  }
});

test("a daemon takes a body of 256 KiB, a label of 80 characters and a member's prompt of 8 MiB", async () => {
  const { url, token, checkout } = await poolRig({ members: [quick("m1")] });
  const post = (bytes) =>
    fetch(`${url}/api/pool/leases/held`, {
      method: "POST",
      headers: bearer(token),
      body: padded({ tokens: [] }, bytes),
    });
  expect((await (await post(256 * KIB + 1)).json()).detail).toContain("over the limit of 256 KiB");
  expect((await post(256 * KIB)).status).toBe(200);
  const far = checkout("far", { far: true });
  const long = await far.call("lease", "request", "workers", "--label", "é".repeat(81));
  expect(long).toMatchObject({ code: 2, stderr: expect.stringContaining("80") });
  await far.lease("workers", "--label", "é".repeat(80));
  const { stdout } = await far.call("agent", "prompt", "m1", { stdin: sized("Hi", 8 * MIB) });
  expect(stdout === `echo: ${sized("Hi", 8 * MIB)}`).toBe(true);
});

test("a member's skill may be 4 MiB", () => {
  const box = sandbox({ init: false });
  writePool(box, ".", { definition: { skills: ["big"] } });
  const faults = (bytes) => {
    box.write("pool/skills/big/SKILL.md", sized("Read on", bytes));
    return box.json("serve", "pool", "validate", "--root", ".").faults;
  };
  expect(faults(4 * MIB + 1)).toEqual([expect.stringContaining("over the limit of 4 MiB")]);
  expect(faults(4 * MIB)).toEqual([]);
});

test("a role's skill may be 1 MiB, from a file or a server, and one that is over replaces nothing", async () => {
  const files = { "at.md": sized("Read on", MIB), "over.md": sized("Read on", MIB + 1) };
  const [box, { url }] = [sandbox({ files }), await serve(files)];
  for (const from of [".", url]) {
    const add = (name) => box.start("prompt", "add", "coach", "big", "--force", "--source", `${from}/${name}`).done;
    expect((await add("at.md")).code).toBe(0);
    expect(await add("over.md")).toMatchObject(refusal("1 MiB"));
    expect(statSync(box.path(".specflo/prompts/coach/big.md")).size).toBe(MIB);
  }
});

test("a release's checksums may be 1 MiB", async () => {
  const user = emptyHome();
  const { SHA256SUMS } = await releaseFiles({ "99.0.0": standIn("99.0.0") });
  copyBinaryTo(user.target);
  const check = async (bytes) => {
    const { url } = await serve({ SHA256SUMS: sized(SHA256SUMS, bytes) });
    return user.run([user.target, "update", "--check"], { env: { SPECFLO_RELEASE_URL: url } });
  };
  expect(await check(MIB + 1)).toMatchObject(refusal("1 MiB"));
  expect((await check(MIB)).stdout).toContain("99.0.0 is available");
});
