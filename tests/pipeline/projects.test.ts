import { expect, test } from "bun:test";
import { sandbox, until } from "../support/sandbox.ts";

test("a name in any script makes a usable folder, and none leaves the projects folder", () => {
  const box = sandbox();
  const slugs = {
    "Order Export (v2)": "order-export-v2",
    订单导出: "订单导出",
    "Экспорт заказов": "экспорт-заказов",
    हिन्दी: "हिन्दी",
    "../../up": "up",
    "a --- b": "a-b",
    2027: "2027",
    no: "no",
  };
  for (const [name, slug] of Object.entries(slugs)) {
    box.ok("new", name);
    expect(box.json("status")).toMatchObject({ name, active_project: slug, dir: box.path(`docs/projects/${slug}`) });
  }
  expect(box.run("new", "???").stderr).toContain("--slug");
  expect(box.json("new", "x".repeat(5000)).slug).toHaveLength(200);
  box.write("outside/project.md", box.read("docs/projects/up/project.md"));
  expect(box.run("switch", "../../outside").code).toBe(1);
});

test("two names with one slug get a way out, and each stays selectable by name", () => {
  const box = sandbox();
  box.ok("new", "C++");
  expect(box.run("new", "C#")).toMatchObject({ code: 1, stderr: expect.stringContaining("--slug") });
  box.ok("new", "C#", "--slug", "c-sharp");
  expect(["C++", "c#"].map((name) => box.json("switch", name).slug)).toEqual(["c", "c-sharp"]);
});

test("a folder that the Python specflo named is found by the project's name", () => {
  const text = '---\nname: "Caf\\xE9"\nslug: caf\ncreated: 2026-03-01\nphase: spec\nstatus: active\n---\n';
  const box = sandbox({ files: { "docs/projects/caf/project.md": text } });
  box.ok("switch", "Café");
  expect(box.ok("list")).toBe("* caf  spec  Café\n");
  expect(box.json("spec", "start").created).toBe(true);
});

test("--project and SPECFLO_PROJECT choose a project for one command and leave the config alone", () => {
  const box = sandbox();
  for (const name of ["One", "Two"]) box.ok("new", name);
  const config = box.read(".specflo/config.yaml");
  box.ok("--project", "one", "decision", "add", "--text", "For one");
  expect(box.json("decision", "list", { env: { SPECFLO_PROJECT: "one" } }).decisions).toHaveLength(1);
  expect(box.json("decision", "list").decisions).toEqual([]);
  box.ok("--project=one", "shelve");
  box.ok("--project=one", "resume");
  expect(box.read(".specflo/config.yaml")).toBe(config);
  expect(box.run("status", "--project", "one").stderr).toContain("before the command");
});

test("the index keeps the user's notes and follows later changes", () => {
  const box = sandbox();
  const index = "docs/projects/specflo-index.md";
  box.ok("new", "One", "--summary", "a | b");
  expect(box.exists(index)).toBe(false);
  box.ok("index");
  box.replace(index, "<!-- notes:end", "Mine.\n<!-- notes:end");
  box.ok("new", "Two");
  box.ok("summary", "two", "The second");
  expect(box.read(index)).toMatch(/\| one \|.*\| a \\\| b \|\n\| two \|.*\| The second \|\n[\s\S]*Mine\./);
  box.write(index, "Not ours");
  expect(box.run("index").code).toBe(1);
  expect(box.read(index)).toBe("Not ours");
});

test("guide works cold, lists the commands from their classes, and says what to do here", () => {
  const box = sandbox({ init: false });
  const cold = box.json("guide");
  expect(cold).toMatchObject({
    initialized: false,
    next_action: "init",
    pipeline: ["brainstorm", "spec", "plan", "execute"],
  });
  expect(cold.commands).toContainEqual({
    name: "switch",
    group: "workflow",
    args: "PROJECT [options]",
    summary: expect.any(String),
  });
  box.ok("init");
  expect(box.json("guide").next_action).toBe("new");
  expect(box.json("status")).toEqual({ initialized: true, active_project: null });
  box.ok("new", "One");
  expect(box.json("guide")).toMatchObject({ next_action: "brainstorm", active_project: "one" });

  const [, surface] = /\nCommands .*\n([\s\S]*?)\n\n/.exec(box.ok("guide"));
  const [alone, ...groups] = surface.split("\n");
  const named = [
    ...alone.split(", "),
    ...groups.flatMap((line) =>
      line
        .replace(/^\S+ /, "")
        .split("|")
        .map((verb) => `${line.split(" ")[0]} ${verb}`),
    ),
  ];
  expect(named.sort()).toEqual(cold.commands.map(({ name }) => name).sort());
});

test("control characters in a name cannot drive a terminal", async () => {
  const box = sandbox();
  box.ok("new", "Red \x1b]0;owned\x07");
  let shown = "";
  const terminal = { cols: 200, rows: 24, data: (_, bytes) => (shown += Buffer.from(bytes)) };
  await Bun.spawn(["specflo", "list"], { cwd: box.root, env: box.env, terminal }).exited;
  await until(() => shown.includes("owned"));
  expect(shown).toContain("Red \\x1b]0;owned\\x07");
});
