import { expect } from "bun:test";
import { rmSync } from "node:fs";
import { finish, passReview, project } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";
import { becomes, browserTest, pages, SHOP, serve, shops, shows, texts } from "./rig.ts";
import { startExplorer } from "./server.ts";

const [open, shop] = [pages(), shops()];

browserTest("with -w a finished task moves on the board, and what waited on it becomes ready", async () => {
  const box = shop();
  const page = await open(`${await serve(box, "-w")}#/project/gift-cards`);
  await page.waitForSelector("[data-state=pending] [data-key='T-09']");
  for (const number of [6, 7]) box.write(`built/${number}`, "");
  box.ok("task", "start", "T-07");
  for (const id of ["T-06", "T-07"]) box.ok("task", "done", id);
  await page.waitForSelector("[data-state=ready] [data-key='T-09']");
  await shows(page, ".standing", "6 of 11 done");
});

browserTest("text added above the reader moves neither what they read nor their focus", async () => {
  const box = shop();
  const page = await open(`${await serve(box, "-w")}#/project/gift-cards/plan?pick=T-07`);
  const entry = await page.waitForSelector(".entry-head[data-key='T-07']");
  await entry.focus();
  const before = [(await entry.boundingBox()).y, await page.evaluate(() => scrollY)];
  box.ok("section", "set", "plan", "Approach", "--text", "One.\n\nTwo.\n\nThree.\n\nThe last step.");
  await shows(page, ".document", "The last step.");
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(before[1] + 50);
  expect(Math.abs((await entry.boundingBox()).y - before[0])).toBeLessThan(2);
  expect(await entry.evaluate((element) => element === document.activeElement)).toBe(true);
});

browserTest("projects come and go, also in a repo that had none", async () => {
  const box = sandbox();
  const page = await open(await serve(box, "-w"));
  await shows(page, ".empty", "No project yet");
  box.ok("new", "支付 & more");
  await page.click(".project-row");
  await shows(page, "h1", "支付 & more");
  rmSync(box.path("docs/projects"), { recursive: true });
  await shows(page, ".empty", "There is no project");
});

browserTest("a broken file shows its error and leaves the rest standing, until it is mended", async () => {
  const box = shop();
  const spec = box.read(`${SHOP}/spec.md`);
  box.replace(`${SHOP}/spec.md`, "### REQ-02", "### REQ-01");
  box.write("docs/projects/torn/project.md", "---\nphase: [\n---\n");
  const page = await open(await serve(box, "-w"));
  await shows(page, ".error-box", "docs/projects/torn/project.md");
  await page.click(".project-row:has-text('1 broken file')");
  await shows(page, ".error-box", /gift-cards\/spec\.md:\d+.*REQ-01/);
  expect(await texts(page, ".board .card")).toHaveLength(11);
  box.write(`${SHOP}/spec.md`, spec);
  await page.waitForSelector(".error-box", { state: "detached" });

  const config = box.read(".specflo/config.yaml");
  box.write(".specflo/config.yaml", "projects_dir: [");
  await shows(page, ".error-box", "config.yaml");
  box.write(".specflo/config.yaml", config);
  await page.waitForSelector(".board");
});

browserTest("without -w a reload reads the files again, and a page whose server is gone says so", async () => {
  const box = shop();
  const { url, stop } = await startExplorer(box, "--no-open");
  try {
    const page = await open(`${url}#/project/gift-cards`);
    await shows(page, ".link-state", "not watching");
    box.ok("task", "start", "T-05");
    await page.reload();
    await page.waitForSelector("[data-state=in_progress] [data-key='T-05']");
    expect(await stop()).toBe(0);
    await shows(page, ".link-state", "disconnected");
    expect(await texts(page, ".board .card")).toHaveLength(11);
  } finally {
    await stop();
  }
});

browserTest("an archived project stays readable, and its requirements show their last result and drift", async () => {
  const box = project({
    git: true,
    files: { "door.txt": "locked" },
    requirements: [{ from: "D-01", text: "The door is locked", check: "grep -q locked door.txt" }],
    tasks: [{ check: "grep -q locked door.txt", files: "door.txt" }],
  });
  finish(box, "T-01");
  passReview(box);
  box.ok("advance");
  const url = await serve(box, "-w");
  const page = await open(`${url}#/specs`);
  await shows(page, ".promise", "not archived");
  box.ok("archive", "demo");
  await shows(page, ".promise", /DEMO-01The door is locked.*passed/);
  await becomes(page, ".promise .badges .badge", ["passed"]);

  box.write("door.txt", "open");
  await shows(page, ".promise", /drifted.*code changed: door\.txt changed since/);
  expect(box.run("verify", "--all").code).toBe(1);
  await shows(page, ".promise .badges", "failed");

  await page.click(".projects a:has-text('Demo')");
  await shows(page, ".project-head", "archived");
  expect(await texts(page, ".board .card .id")).toEqual(["T-01"]);
});

browserTest("without -w a reload scans the code again at once", async () => {
  const box = sandbox({ files: { "src/a.js": "eval(text)\n" } });
  box.ok("contract", "init");
  const page = await open(`${await serve(box)}#/contracts`);
  await shows(page, ".promise:has-text('INJECT-001')", "violated");
  box.write("src/a.js", "JSON.parse(text)\n");
  await page.reload();
  await shows(page, ".promise:has-text('INJECT-001')", "holds");
});
