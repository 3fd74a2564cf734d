import { buildProject } from "../../support/projects.ts";
import { sandboxAt } from "../../support/sandbox.ts";
import { CHROMIUM, openWindow } from "../../web/browser.ts";
import { buildLargeProject } from "../../web/large-plan.ts";
import { startExplorer } from "../../web/server.ts";
import { median } from "../measure.ts";

const RUNS = 5;

export default async function explorer(bench) {
  const [small, large] = ["small", "large"].map((name) => sandboxAt(bench.folder(`explorer/${name}`), bench.env));
  for (const box of [small, large]) box.ok("init");
  buildProject(small, { tasks: Array.from({ length: 50 }, () => ({})) });
  buildLargeProject(large, 2000);
  const out = ["show", "--out", "plan.html"];
  bench.time("show --out, 50 tasks", out, { cwd: small.root, runs: RUNS });
  const { floor } = bench.time("show --out, 2,000 tasks", out, { cwd: large.root, runs: RUNS });
  if (!CHROMIUM) return console.log("The rest needs chromium.");

  const browser = await openWindow();
  const report = async (label, limit, measure) => {
    const times = [];
    for (let run = 0; run < RUNS; run++) times.push(await measure(run));
    const ms = median(times);
    bench.row(label, ms, `${(ms / floor).toFixed(1)}x`, `must ${limit} ms${ms > limit ? "  OVER" : ""}`);
  };
  /** A new server and tab each time, so that nothing has been read or compiled yet. */
  const withPage = async (box, place, use) => {
    const { url, stop } = await startExplorer(box, "--no-open", "-w");
    const page = await browser.newTab();
    try {
      await page.goto(`${url}#/project/${place}`);
      return await use(page);
    } finally {
      await page.close();
      await stop();
    }
  };

  try {
    for (const tab of ["board", "graph", "trace", "plan"]) {
      await report(`first ${tab} painted, 2,000 tasks`, 1000, () =>
        withPage(
          large,
          `large/${tab}`,
          async (page) => (await painted(page, "Move table")) - (await page.evaluate("performance.timeOrigin")),
        ),
      );
    }
    for (const [box, slug, size] of [
      [small, "demo", "50"],
      [large, "large", "2,000"],
    ]) {
      await withPage(box, `${slug}/board`, async (page) => {
        await painted(page, "T-01");
        await report(`change to paint, ${size} tasks`, 300, async (run) => {
          const seen = painted(page, `Edit ${run}`);
          const written = Date.now();
          box.replace(`docs/projects/${slug}/plan.md`, /^(### T-01 — ).*/m, `$1Edit ${run}`);
          return (await seen) - written;
        });
      });
    }
  } finally {
    await browser.close();
  }
}

/** The time at which the first frame whose view holds `text` has been drawn. */
function painted(page, text) {
  return page.evaluate(async (wanted) => {
    while (!document.querySelector(".view")?.textContent.includes(wanted)) await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve));
    return Date.now();
  }, text);
}
