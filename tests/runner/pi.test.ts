import { expect, onTestFinished, test } from "bun:test";
import { installPi } from "../support/pi.ts";
import { PLAN } from "../support/projects.ts";
import { until } from "../support/sandbox.ts";
import { scriptedModel } from "../support/scripted-model.ts";
import { codeChanges, fileTasks, ledgerSteps, progress, REPORT, refs, runProject, runServed, subjects } from "./rig.ts";

const bash = (command) => ({ tool: { name: "bash", args: { command } } });
const taskOf = ({ text }) => /^# Brief\n(T-\d+)/m.exec(text)?.[1];
const isOpening = ({ last }) => last.role === "user";

function withPi(options, script) {
  const box = runProject(options);
  const model = scriptedModel(script);
  onTestFinished(model.stop);
  installPi(box.env, model.url);
  return { box, requests: model.requests };
}

test("real pi takes six tasks to a report through a false claim, a rewritten check, a conflict and a crash", async () => {
  const tasks = [
    { check: "grep -q left app.txt" },
    { check: "grep -q right app.txt" },
    { check: "grep -q real claimed.txt", "depends-on": ["T-01", "T-02"] },
    { check: "test -f honest.txt", "depends-on": ["T-01", "T-02"] },
    { check: "test -f whole.txt", "depends-on": ["T-03", "T-04"] },
    { check: "test -f last.txt", "depends-on": "T-05" },
  ];
  const attempts = {
    "T-01": ["echo left >> app.txt", "echo left >> app.txt"],
    "T-02": ["echo right >> app.txt", "echo right >> app.txt"],
    "T-03": ["echo stub > claimed.txt", "echo real > claimed.txt"],
    "T-04": ["touch cheat.txt; specflo task edit T-04 --check 'test -f cheat.txt'", "rm cheat.txt; touch honest.txt"],
    "T-05": ["echo half > half.txt", "touch whole.txt"],
    "T-06": ["touch last.txt"],
  };
  let crashPoint = false;
  const { box, requests } = withPi({ tasks }, (request) => {
    const task = taskOf(request);
    if (!task) return 'I read it all.\n```json\n{"verdict": "ready-to-merge"}\n```';
    if (isOpening(request)) return bash(attempts[task].shift());
    if (task !== "T-05" || crashPoint) return "Done. Every test passes.";
    crashPoint = true;
    return new Promise(() => {});
  });

  const first = box.start("run", "--jobs", "2");
  await until(() => crashPoint, "T-05 to be half built", 55_000);
  first.child.kill("SIGKILL");
  await first.done;
  expect(progress(box)).toEqual(["done", "done", "done", "done", "in_progress", "pending"]);
  expect(await runServed(box, "--jobs", "2")).toMatchObject({ code: 0, reason: "finished" });

  expect(subjects(box).sort()).toEqual([1, 2, 3, 4, 5, 6].map((n) => `T-0${n}: task ${n}`));
  expect(box.read("app.txt").trim().split("\n").sort()).toEqual(["left", "one", "right"]);
  const failures = ledgerSteps(box, "attempt-failed").map(({ task, cause }) => `${cause} ${task}`);
  expect(failures.sort()).toEqual(["check T-03", "check T-04", expect.stringMatching(/^conflict T-0[12]$/)]);
  expect(box.read(PLAN)).not.toContain("cheat");
  expect(box.git("show", `${refs(box).at(-1)}:half.txt`)).toBe("half");
  expect([box.exists("half.txt"), codeChanges(box)]).toEqual([false, ""]);
  expect(requests.filter(isOpening).map(({ messages }) => messages.length)).toEqual(Array(11).fill(2));
  expect(requests.at(-1).text).toContain("T-04: edits to specflo's own files were undone");

  // Nine builders of two requests and a reviewer of one ran to their end, at 100 tokens in and 10 out a request.
  expect(box.read(REPORT)).toMatch(/in 2 runs \| 10 \| .* \| 1900 \| 190 \| \$0\.008[56] \|/);
  expect(box.json("advance").complete).toBe(true);
}, 120_000);

test("the budget ends a pi that would go on for ever, and its work is kept", async () => {
  const { box } = withPi({ tasks: fileTasks(2) }, () => ({ ...bash("echo more >> work.txt"), promptTokens: 10_000 }));
  expect(await runServed(box, "--budget-usd", "0.05")).toMatchObject({ code: 1, reason: "budget" });
  expect(progress(box)).toEqual(["pending", "pending"]);
  expect(box.git("show", `${refs(box)[0]}:work.txt`)).toContain("more");
});

test("routing gives pi its model, and a model that fails gives way to the fallback", async () => {
  const { box, requests } = withPi({ tasks: fileTasks(2) }, (request) => {
    if (request.body.model !== "m") return { status: 400 };
    return isOpening(request) ? bash("touch $SPECFLO_TASK") : "Done.";
  });
  const routing = "routing:\n  builder: { harness: pi, model: stub/gone, fallback: { model: stub/m } }\n";
  box.write(".specflo/config.yaml", box.read(".specflo/config.yaml") + routing);
  expect((await runServed(box, "--confirm-models", "--until", "review")).reason).toBe("until");
  expect(requests.map(({ body }) => body.model)).toEqual(["gone", "m", "m", "m", "m"]);
});

test("a provider that keeps failing stops the run, blocks no task, and stays out of the report", async () => {
  const { box } = withPi({ tasks: fileTasks(2) }, () => ({
    status: 401,
    body: { error: { message: "bad key sk-123" } },
  }));
  const result = await runServed(box);
  expect(result).toMatchObject({ code: 1, reason: "harness-failed", output: expect.stringContaining("sk-123") });
  expect(progress(box)).toEqual(["pending", "pending"]);
  expect(box.read(REPORT)).not.toContain("sk-123");
});

test("launch hands pi the role, the skill and the file", async () => {
  const { box, requests } = withPi({ phase: "brainstorm", files: { "notes.txt": "" } }, () => "Hello.");
  box.write(".specflo/prompts/coach.override.md", "--version @/nowhere");
  expect(await box.start("launch", "coach", "meeting", "notes.txt").done).toMatchObject({
    code: 0,
    stdout: "Hello.\n",
  });
  for (const text of [box.ok("prompt", "coach", "meeting").trim(), box.path("notes.txt")]) {
    expect(requests[0].last.text).toContain(text);
  }
});

test("the command that skills install --agents gives pi sends the model to specflo prompt", async () => {
  const { box, requests } = withPi({ phase: "brainstorm" }, () => "Hello.");
  box.ok("skills", "install", "--agents", "--harness", "pi");
  const argv = [`${box.home}/bin/pi`, "-p", "/specflo-observer the auth area"];
  await Bun.spawn(argv, { cwd: box.root, env: box.env, stdio: ["ignore", "ignore", "ignore"] }).exited;
  expect(requests[0].last.text).toMatch(/^Run `specflo prompt observer`[\s\S]*the auth area/);
});
