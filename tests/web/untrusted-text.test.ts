import { expect, test } from "bun:test";
import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildProject, DIR, PLAN, project, SPEC } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";
import { browserTest, pages, serve, shows, texts } from "./rig.ts";

const open = pages();
const MARKUP = '</script><!-- <img src=x onerror="window.ran=1"><script>window.ran=1</script>';
const PROSE = [
  "<script>window.ran=1</script>",
  '<iframe src="http://127.0.0.1:9/frame"></iframe>',
  'Inline <b onclick="window.ran=1">bold</b> and <style>body{display:none}</style>',
  "[one](javascript:window.ran=1) [two](JaVa&#115;cript:window.ran=1) [three](data:text/html,x) [four](../../x)",
  "<javascript:window.ran=1> ![pixel](http://127.0.0.1:9/pixel.png) [fine](http://127.0.0.1:9/page?a=1&b=2)",
].join("\n\n");

function markedUp() {
  const entry = { text: MARKUP, acceptance: MARKUP };
  const box = buildProject(sandbox(), {
    decisions: [{ text: MARKUP, rationale: MARKUP }],
    requirements: [{ ...entry, from: "D-01" }],
    milestones: [{ text: MARKUP, exit: MARKUP }],
    tasks: [{ ...entry, check: `echo '${MARKUP}' \u202e# x`, milestone: "M-01" }],
  });
  box.replace(`${DIR}/project.md`, "name: Demo", `name: ${JSON.stringify(MARKUP)}`);
  box.replace(SPEC, "## Objective\n", `## Objective\n\n${PROSE}\n\n`);
  box.ok("task", "block", "T-01", "--reason", MARKUP);
  box.ok("review", "start");
  box.ok("review", "done", "--verdict", "waived", "--reason", MARKUP, "--file", "-", { stdin: PROSE });
  return box;
}

function exported(box) {
  box.ok("show", "--out", "plan.html");
  return pathToFileURL(box.path("plan.html")).href;
}

for (const [form, address] of Object.entries({ served: serve, exported })) {
  browserTest(`markup in artifacts stays text in every view of the ${form} page`, async () => {
    const url = await address(markedUp());
    const page = await open(url);
    const planted = () =>
      page.locator("#app :is(script, img, iframe, style, b, [onclick], [onerror]), dialog img").count();
    await shows(page, ".project-row", MARKUP);
    for (const tab of ["board", "graph", "trace", "brainstorm", "plan", "reviews", "timeline", "spec"]) {
      await page.goto(`${url}#/project/demo/${tab}?pick=T-01`);
      await shows(page, `.view[data-key=${tab}]`, MARKUP);
      expect(await planted()).toBe(0);
    }
    expect(await texts(page, ".document pre")).toContain("<script>window.ran=1</script>");
    expect((await texts(page, ".panel .check code"))[0]).toEndWith("<U+202E># x");
    const targets = await page.locator("a:not([href^='#'])").evaluateAll((links) => links.map((link) => link.href));
    expect(targets).toEqual(["http://127.0.0.1:9/pixel.png", "http://127.0.0.1:9/page?a=1&b=2"]);
    await page.keyboard.press("/");
    await page.keyboard.type("onerror");
    await shows(page, ".hit", MARKUP);
    expect([await planted(), await page.evaluate(() => window.ran)]).toEqual([0, undefined]);
  });

  browserTest(`the ${form} page's policy refuses markup and requests even from its own script`, async () => {
    const page = await open(await address(sandbox()), { faultsExpected: true });
    const refused = await page.evaluate(async () => {
      const directives = new Set();
      const both = new Promise((resolve) =>
        addEventListener(
          "securitypolicyviolation",
          (event) => directives.add(event.effectiveDirective).size === 2 && resolve(),
        ),
      );
      await Promise.allSettled([
        fetch("data:,x"),
        Promise.try(() => document.body.insertAdjacentHTML("beforeend", "<b>")),
      ]);
      await both;
      return [...directives].sort();
    });
    expect(refused).toEqual(["connect-src", "require-trusted-types-for"]);
  });
}

browserTest("an exported file has no section for agents", async () => {
  const page = await open(exported(project()));
  expect(await texts(page, ".sections a")).toEqual(["Overview", "Living specs", "Contracts"]);
});

test("an exported file holds no command output, token or path of the machine", () => {
  const token = `ghp_${"a1B2c3".repeat(6)}`;
  const box = project({ tasks: [{ check: "echo printed-$((40 + 2)); exit 1" }] });
  box.ok("task", "start", "T-01");
  const failed = box.run("task", "done", "T-01");
  expect(failed.stdout + failed.stderr).toContain("printed-42");
  box.ok("task", "note", "T-01", "--text", `Keys are in ${box.home}/keys and ${box.root}/vault, such as ${token}`);
  exported(box);
  const html = box.read("plan.html");
  expect(html).toContain("Keys are in ~/keys and ./vault, such as [redacted]");
  for (const hidden of ["printed-42", token, box.base]) expect(html.includes(hidden)).toBe(false);
});

test("a secret that markdown would split into pieces is kept out of an export too", () => {
  const box = project();
  const dashes = "-".repeat(5);
  const secrets = {
    r7Lm2Qx9: (value) => `Connect to ${"postgres"}://app:${value}@db.shop.internal/orders today.`,
    w4Zt8Kp1: (value) => `The admin password: \`${value}\``,
    c3Vn6Hs5: (value) => `Set api_key = "9*${value}*x" there.`,
    [`Q2${"k9Xm".repeat(8)}`]: (value) =>
      `${dashes}BEGIN RSA PRIVATE KEY${dashes}\nProc-Type: 4,ENCRYPTED\n\n${value}\n${dashes}END RSA PRIVATE KEY${dashes}`,
  };
  const prose = Object.entries(secrets).map(([value, place]) => place(value));
  const text = `${prose.join("\n\n")}\n\nThe words after them.`;
  box.replace(SPEC, "## Objective\n", `## Objective\n\n${text}\n\n`);
  box.replace(PLAN, "- Acceptance: It works", `- Acceptance: ${prose[0]}\n- Password: f8Gd3Jy7b2`);
  box.ok("review", "start");
  box.ok("review", "done", "--verdict", "changes-requested", "--file", "-", { stdin: text });
  exported(box);
  const html = box.read("plan.html");
  expect([...Object.keys(secrets), "f8Gd3Jy7b2"].filter((value) => html.includes(value))).toEqual([]);
  expect(html.includes("The words after them.")).toBe(true);
});

test("an export replaces an earlier one, and with --project holds no other project", () => {
  const box = project();
  box.ok("quick", "Unannounced", "--check", "test -d docs");
  box.ok("task", "done");
  exported(box);
  expect(box.read("plan.html").includes("Unannounced")).toBe(true);
  box.ok("--project", "demo", "show", "--out", "plan.html");
  expect(box.read("plan.html").match(/unannounced/i)).toBeNull();
  expect(box.read("plan.html").includes("It can be seen")).toBe(true);
});

test("an artifact that is a link to a private file is not shown", () => {
  const box = project({ files: { ".env": "in-the-repo" } });
  writeFileSync(join(box.home, "diary.md"), "in-the-home");
  for (const [artifact, target] of [
    [SPEC, join(box.home, "diary.md")],
    [PLAN, box.path(".env")],
  ]) {
    rmSync(box.path(artifact));
    symlinkSync(target, box.path(artifact));
  }
  exported(box);
  expect(box.read("plan.html").match(/in-the-(?:repo|home)/g)).toBeNull();
  expect(box.read("plan.html").includes("spec.md: it is a link")).toBe(true);
});
