import { expect, onTestFinished } from "bun:test";
import { fileTasks, runProject, shellAgent } from "../runner/rig.ts";
import { LEDGER } from "../support/projects.ts";
import { browserTest, pages, serve, shows, texts } from "./rig.ts";

const open = pages();

/** A run whose builder does T-01 at once, and waits for the test before it does T-02. */
async function heldRun() {
  const box = runProject({ tasks: fileTasks(2) });
  const builder = `while [ "$SPECFLO_TASK" = T-02 ] && [ -d "$OUT" ] && [ ! -f "$OUT/go" ]; do sleep 0.05; done; touch "$SPECFLO_TASK"`;
  const page = await open(`${await serve(box, "-w")}#/project/demo/timeline`);
  const run = box.start("run", ...shellAgent(box, { builder }));
  onTestFinished(() => run.child.kill());
  await shows(page, ".project-head .run", /running.*1 task landed.*T-02 builder started/);
  return { box, page, run };
}

browserTest("a run shows its progress while it goes, and its outcome in the timeline", async () => {
  const { box, page, run } = await heldRun();
  box.write("../go", "");
  expect((await run.done).code).toBe(0);
  await shows(page, ".timeline .run", /finished.*2 tasks landed.*no cost reported/);
  expect(await page.locator(".project-head .run").count()).toBe(0);
});

browserTest("a run that was killed is not shown as running", async () => {
  const { page, run } = await heldRun();
  run.child.kill("SIGKILL");
  await shows(page, ".timeline .run", "killed");
  expect(await page.locator(".project-head .run").count()).toBe(0);
});

browserTest("each run's cost is the sum of its own steps, beside its budget", async () => {
  const box = runProject();
  const spent = (cost_usd) => ({ role: "builder", duration_ms: 1, input_tokens: 1000, output_tokens: 200, cost_usd });
  const steps = [
    ["agent-end", "a", spent(9)],
    ["start", "b", { budget_usd: 2 }],
    ["agent-end", "b", spent(1.25)],
    ["agent-end", "b", spent(1)],
    ["stop", "b", { reason: "budget", message: "It is spent.", duration_ms: 2 }],
  ];
  const lines = steps.map(([step, run, detail], index) =>
    JSON.stringify({ at: `2031-01-01T00:00:0${index}Z`, key: "k", event: "run", step, detail: { run, ...detail } }),
  );
  box.write(LEDGER, `${box.read(LEDGER)}${lines.join("\n")}\n`);
  const page = await open(`${await serve(box)}#/project/demo/timeline`);
  const [latest, earlier] = await texts(page, ".run");
  expect(latest).toMatch(/stopped early.*2,400 tokens\$2\.25, of a budget of \$2\.00budget: It is spent\./);
  expect(earlier).toContain("$9.00");
});
