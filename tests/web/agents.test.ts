import { expect, onTestFinished } from "bun:test";
import { heldModel, rig } from "../agents/rig.ts";
import { becomes, browserTest, pages, serve, shows, texts } from "./rig.ts";

const open = pages();

/** A model that writes half its answer, and the rest on `finish`. */
function haltingModel(box) {
  const gate = Promise.withResolvers();
  const chunk = (delta, finish_reason) =>
    `data: ${JSON.stringify({ id: "a", choices: [{ index: 0, delta, finish_reason }] })}\n\n`;
  async function* answer() {
    yield chunk({ role: "assistant", content: "<b>First half" });
    await gate.promise;
    yield `${chunk({ content: ", second half" })}${chunk({}, "stop")}data: [DONE]\n\n`;
  }
  const fetch = () => new Response(answer(), { headers: { "content-type": "text/event-stream" } });
  const server = Bun.serve({ hostname: "127.0.0.1", port: 0, idleTimeout: 0, fetch });
  onTestFinished(() => server.stop(true));
  box.replace(`${box.agentDir}/models.json`, box.model.url, `http://127.0.0.1:${server.port}/v1`);
  return { finish: gate.resolve };
}

browserTest("an agent's answer appears as it is written, with no box to type in, and never in an export", async () => {
  const box = rig();
  const model = haltingModel(box);
  box.ok("init");
  await box.launch("builder");
  const page = await open(`${await serve(box)}#/agents`);
  await page.click(".agents .card:has-text('idle')");
  await shows(page, ".transcript", "idle");
  await box.agent("prompt", "builder", "Begin", "--no-wait");
  await shows(page, ".line:has-text('writing')", "<b>First half");
  await shows(page, ".agents .card", "working");
  model.finish();
  await shows(page, ".agents .card", "idle");
  await becomes(page, "[data-speaker=assistant] p", ["<b>First half, second half"]);
  expect(await page.locator("textarea, main button").count()).toBe(0);

  box.ok("show", "--out", "plan.html");
  expect(box.read("plan.html").includes("First half")).toBe(false);
  await box.agent("stop", "builder");
  await page.reload();
  await shows(page, ".agents .card", "stopped");
  expect(await texts(page, "[data-speaker=user] p")).toEqual(["Begin"]);
});

browserTest("with --control an agent is prompted and steered, and updates leave what is being typed", async () => {
  const model = heldModel();
  const box = rig(model.script);
  box.ok("init");
  await box.launch("builder");
  const page = await open(`${await serve(box, "--control")}#/agents/builder`);
  await page.fill("textarea", "slow start");
  await page.keyboard.press("Control+Enter");
  await shows(page, ".prompt", "started");
  expect(await page.inputValue("textarea")).toBe("");
  await page.fill("textarea", "Turn left\nthen stop");
  await box.requested(1);
  await page.click("button:text('Steer')");
  await shows(page, ".prompt", "queued");
  await page.fill("textarea", "Half a thou");
  model.release();
  await shows(page, "[data-speaker=assistant]", "echo: Turn left");
  expect(box.model.requests.map(({ last }) => last.text)).toEqual(["slow start", "Turn left\nthen stop"]);
  expect(await page.inputValue("textarea")).toBe("Half a thou");
});
