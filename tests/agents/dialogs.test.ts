import { expect, test } from "bun:test";
import { answerDialog } from "../../src/core/agents/rpc/dialog-policy.ts";
import { until } from "../support/sandbox.ts";
import { ASK_BEFORE_TOOLS, rawClient, rig, TOOL_THEN_ECHO } from "./rig.ts";

test("the host approves only what the user's own config lists, whatever the repo's says", async () => {
  const box = rig(TOOL_THEN_ECHO);
  box.write(".specflo/config.yaml", "agent_auto_confirm: ['*']\n");
  box.writeHome(".config/specflo/config.yaml", "\uFEFFAgent-Auto-Confirm:\r\n  - Echo  Listed\r\n");
  box.addExtension(`${ASK_BEFORE_TOOLS}
    pi.registerCommand("ask", { handler: async (_, { ui }) => {
      const answers = [await ui.select("Pick", ["Yes", "No"]), await ui.input("Name?"), await ui.editor("Notes")];
      ui.notify(JSON.stringify(answers));
    } });`);
  await box.launch("a");
  expect((await box.agent("prompt", "a", "run: echo listed")).stdout).toBe("echo: listed\n");
  expect((await box.agent("prompt", "a", "run: echo listed; touch harm")).stdout).toBe("echo: declined\n");
  expect(box.exists("harm")).toBe(false);

  expect(await box.agent("prompt", "a", "/ask")).toMatchObject({ code: 0, stdout: "" });
  const notice = (await box.events("a")).findLast(({ method }) => method === "notify");
  const judgement = expect.stringContaining("your own judgement");
  expect(JSON.parse(notice.message)).toEqual([null, judgement, judgement]);

  box.writeHome(".config/specflo/config.yaml", "agent_auto_confirm:\n  - Run: it\n");
  expect(await box.agent("start", "b")).toMatchObject({ code: 1, stderr: expect.stringContaining("quotes") });
  expect(box.run("doctor").stdout).toContain("agent_auto_confirm must be a list");
});

test("after 25 answers in a run the agent needs attention, and its run stays open until a steer or a stop", async () => {
  const box = rig(TOOL_THEN_ECHO);
  box.addExtension(`pi.on("tool_call", async (_, { ui }) => {
    for (let count = 1; count <= 26; count++) await ui.confirm("Question " + count, "");
  });`);
  await box.launch("a");
  const answer = box.agent("prompt", "a", "run: true");
  await box.reaches("a", "needs-attention");
  const ofType = async (type) => (await box.events("a")).filter((event) => event.type === type);
  expect(await ofType("host_dialog_answer")).toHaveLength(25);
  expect(await ofType("host_dialog_flood")).toMatchObject([{ count: 26 }]);
  expect((await box.agent("wait", "a", "--timeout", "0.05")).code).toBe(11);
  expect((await box.agent("prompt", "a", "refused")).code).toBe(10);
  expect((await box.agent("prompt", "a", "move on", "--steer")).stdout).toBe("echo: move on\n");
  expect((await answer).code).toBe(0);

  await box.agent("prompt", "a", "run: touch never", "--no-wait");
  await box.reaches("a", "needs-attention");
  expect((await box.agent("stop", "a")).code).toBe(0);
  expect((await ofType("agent_settled")).at(-1).aborted).toBe(true);
  expect(box.exists("never")).toBe(false);
});

test("with --no-auto-answer a dialog stays open for a client to answer", async () => {
  const box = rig(TOOL_THEN_ECHO);
  box.addExtension(ASK_BEFORE_TOOLS);
  const { paths } = await box.launch("a", "--no-auto-answer");
  const client = rawClient(paths.socket);
  await client.ask({ type: "subscribe" });
  const answer = box.agent("prompt", "a", "run: echo allowed");
  const { id } = await until(() => client.frames().find(({ method }) => method === "confirm"), "the dialog");
  expect((await box.status("a")).state).toBe("working");
  expect(await client.ask({ type: "answer", dialog: "other", confirmed: true })).toMatchObject({ code: "no-dialog" });
  await client.ask({ type: "answer", dialog: id, confirmed: true });
  expect((await answer).stdout).toBe("echo: allowed\n");
});

test.each([
  ["run the tests", { title: "Run the tests?" }, true],
  ["Run it? npm test*", { title: "Run it?", message: "npm test -- unit" }, true],
  ["npm test", { title: "Run it?", message: "npm test && git push" }, false],
  ["npm test*", { title: "Run it?", message: "npm test\ngit push" }, false],
  ["a.c", { title: "abc" }, false],
  ["", { title: "Erase the disk?" }, false],
])("the pattern %j answers the confirm %j with %j", (pattern, dialog, confirmed) => {
  expect(answerDialog({ method: "confirm", ...dialog }, [pattern])).toEqual({ confirmed });
});

test("a listed select gets its option that plainly agrees, or is cancelled", () => {
  const select = (options) => answerDialog({ method: "select", title: "Go on?", options }, ["go on"]);
  expect(select(["No", "Yes, and never ask again", "Yes"])).toEqual({ value: "Yes" });
  expect(select(["Deploy", "Delete"])).toEqual({ cancelled: true });
});
