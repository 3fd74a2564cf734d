import { expect } from "bun:test";
import { buildProject, project } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";
import { buildLargeProject } from "./large-plan.ts";
import { browserTest, pages, SHOP, serve, shops, shows, texts } from "./rig.ts";

const [open, shop] = [pages(), shops()];
const openShop = async (place, box = shop()) => open(`${await serve(box)}#/project/gift-cards${place}`);

browserTest("the overview gives each project's phase, progress and proof, and what waits on a person", async () => {
  const box = shop();
  box.ok("task", "edit", "T-05", "--check", "true");
  buildProject(box, { name: "Baskets", phase: "spec" });
  const page = await open(await serve(box));
  const [baskets, cards] = await texts(page, ".project-row");
  expect(baskets).toMatch(/Baskets.*spec.*1 decision, 1 requirement/);
  expect(cards).toMatch(/Gift cards.*execute.*4 of 11 tasks done.*4 proven1 in progress1 blocked/);
  expect(await texts(page, ".wait")).toEqual([
    expect.stringContaining("The spec passes its gate"),
    expect.stringContaining("T-05 A check was changed after approval"),
    expect.stringContaining("T-08 The mail provider"),
  ]);
  await page.click(".wait:has-text('T-08')");
  await shows(page, ".panel h2", "Email the code");
});

browserTest("the board places tasks by milestone and state, and names each state in words", async () => {
  const page = await openShop("");
  const ids = (lane, state) => texts(page, `.lane[data-key="${lane}"] [data-state="${state}"] .id`);
  expect(await ids("M-01", "done")).toEqual(["T-01", "T-02", "T-03"]);
  expect(await ids("M-02", "pending")).toEqual(["T-09", "T-11"]);
  expect(await ids("M-02", "ready")).toEqual(["T-05", "T-07", "T-10"]);
  expect(await ids("M-02", "in_progress")).toEqual(["T-06"]);
  expect(await page.getByRole("link", { name: /^blocked T-08 .*The mail provider/ }).count()).toBe(1);
  await page.click(".card[data-key='T-04']");
  expect((await texts(page, ".panel .check"))[0]).toMatch(/test -f built\/4red then green/);
});

browserTest("the graph runs from left to right, with the ready tasks and the critical path marked", async () => {
  const page = await openShop("/graph");
  expect(await texts(page, ".node[data-state=ready] .id")).toEqual(["T-05", "T-07", "T-10"]);
  expect(await texts(page, ".node.critical .id")).toEqual(["T-07", "T-09", "T-11"]);
  expect([await page.locator(".edge").count(), await page.locator(".edge.critical").count()]).toEqual([11, 2]);
  const [before, after] = await Promise.all(
    ["T-04", "T-06"].map((id) => page.locator(`.node[data-key="${id}"]`).boundingBox()),
  );
  expect(before.x + before.width).toBeLessThan(after.x);
  await page.click(".chip:has-text('M-01')");
  await page.waitForSelector(".node[data-key='T-04']", { state: "detached" });
  expect(await texts(page, ".node .id")).toEqual(["T-01", "T-02", "T-03"]);
});

browserTest("a plan with a dependency cycle is still drawn", async () => {
  const box = project({ tasks: [{}, { depends_on: "T-01" }, { depends_on: "T-02" }] });
  box.replace("docs/projects/demo/plan.md", "Depends on: T-01", "Depends on: T-03, T-02, T-99");
  const page = await open(`${await serve(box)}#/project/demo/graph`);
  expect(await texts(page, ".node .id")).toEqual(["T-01", "T-02", "T-03"]);
});

browserTest("tasks with no dependency are drawn in rows", async () => {
  const page = await open(`${await serve(project({ tasks: [{}, {}] }))}#/project/demo/graph`);
  const [first, second] = [
    await page.locator(".node").first().boundingBox(),
    await page.locator(".node").last().boundingBox(),
  ];
  expect([second.y, second.x > first.x + first.width]).toEqual([first.y, true]);
});

browserTest("picking an entry in the trace lights up exactly what `specflo trace` says depends on it", async () => {
  const box = shop();
  const page = await openShop("/trace", box);
  await page.click(".trace [data-key='D-03']");
  const { dependents } = box.json("trace", "D-03");
  expect(dependents).toContain("T-10");
  expect((await texts(page, "[data-light=lit] .id")).sort()).toEqual(dependents.sort());
  expect((await texts(page, ".trace [data-key='T-04']"))[0]).toContain("red then green");
});

browserTest("artifacts, reviews and the ledger are rendered", async () => {
  const box = shop();
  const page = await openShop("/brainstorm", box);
  expect(await texts(page, ".prose strong")).toEqual(["gift cards"]);
  expect(await page.textContent(".document")).not.toContain("<!--");
  await page.click(".tabs a:text-is('spec')");
  expect(await texts(page, ".prose td code")).toEqual(["/gift", "/checkout"]);
  await page.click(".tabs a:text-is('plan')");
  await page.click(".entry[data-key='T-01'] a.id:text('REQ-01')");
  await shows(page, ".panel", "Issuing 50 and spending 20 leaves 30.");
  await page.click(".tabs a:text-is('reviews')");
  await shows(page, ".entry", /Round 1 of the plan.*ready to merge.*T-09 needs a case/);
  await page.click(".tabs a:text-is('timeline')");
  const events = await texts(page, ".events li");
  expect(events).toHaveLength(box.read(`${SHOP}/ledger.jsonl`).trim().split("\n").length);
  expect(events[0]).toContain("T-08 pending → blocked");
});

browserTest("each contract rule shows its result, and a violation its place but not its source", async () => {
  const box = sandbox({ files: { "src/a.js": "eval(hiddenName)\n" } });
  box.ok("contract", "init");
  box.write("docs/contracts/torn.yml", "rules: [");
  const page = await open(`${await serve(box)}#/contracts`);
  expect((await texts(page, ".promise:has-text('INJECT-001')"))[0]).toMatch(/violated.*src\/a\.js:1:1/);
  expect((await texts(page, ".promise:has-text('INJECT-002')"))[0]).toContain("holds");
  await shows(page, ".error-box", "torn.yml");
  expect(await page.textContent("main")).not.toContain("hiddenName");
});

browserTest("search, picking and tabs work from the keyboard, and the address opens the same view", async () => {
  const page = await open(await serve(shop()));
  await page.waitForSelector(".project-row");
  await page.keyboard.press("/");
  await page.keyboard.type("LOCK wrong");
  expect(await texts(page, ".hit .id")).toEqual(["REQ-04"]);
  await page.keyboard.press("Enter");
  await shows(page, ".panel h2", "Codes cannot be guessed");
  await shows(await open(page.url()), ".panel h2", "Codes cannot be guessed");
  await page.keyboard.press("Escape");
  await page.waitForSelector(".panel", { state: "detached" });
  await page.keyboard.press("]");
  await shows(page, ".tabs [aria-current]", "plan");
  for (const key of ["j", "j", "j", "k", "Enter"]) await page.keyboard.press(key);
  await shows(page, ".panel h2", "Cards pay for orders");
  await page.keyboard.press("d");
  expect(await page.locator(".panel :focus").count()).toBe(1);
  await page.keyboard.press("d");
  expect(await texts(page, ".view :focus .id")).toEqual(["M-02"]);
});

browserTest("the page follows the system's colours until it is switched, and remembers that", async () => {
  const page = await open(await serve(sandbox()), { colorScheme: "dark" });
  const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  await shows(page, ".empty", "No project yet");
  expect(await red()).toBeLessThan(50);
  await page.keyboard.press("t");
  await page.reload();
  expect(await red()).toBeGreaterThan(200);
});

browserTest("no view is wider than a phone", async () => {
  const url = await serve(shop());
  const page = await open(url, { viewport: { width: 360, height: 700 } });
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await page.waitForSelector(".project-row");
  expect(await overflow()).toBe(0);
  for (const tab of ["board", "graph", "trace", "brainstorm", "spec", "plan", "reviews", "timeline"]) {
    await page.goto(`${url}#/project/gift-cards/${tab}?pick=T-08`);
    await shows(page, ".tabs [aria-current]", tab);
    expect([tab, await overflow()]).toEqual([tab, 0]);
  }
  await page.goto(`${url}#/agents`);
  await shows(page, "h1", "Agents");
  const { x, width } = await page.locator(".sections [aria-current]").boundingBox();
  expect(x + width).toBeLessThanOrEqual(360);
});

browserTest("with 2,000 tasks each view draws a part, and any task can still be reached", async () => {
  const url = await serve(buildLargeProject(sandbox(), 2000));
  const page = await open(url);
  for (const tab of ["board", "graph", "trace", "plan"]) {
    await page.goto(`${url}#/project/large/${tab}?pick=T-1987`);
    await page.waitForSelector(`.view[data-key=${tab}] [data-key='T-1987'][aria-current]`);
    expect(await page.locator(".view [data-stop]").count()).toBeLessThan(250);
  }
  await page.click(".document .more");
  await page.waitForSelector(".entry[data-key='T-300']");
});
