import { expect } from "bun:test";
import { finish, passReview, project } from "../support/projects.ts";
import { browserTest, pages, serve, shows, texts } from "./rig.ts";

const open = pages();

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
  expect(await texts(page, ".promise .badges .badge")).toEqual(["passed"]);

  box.write("door.txt", "open");
  await shows(page, ".promise", /drifted.*code changed: door\.txt changed since/);
  expect(box.run("verify", "--all").code).toBe(1);
  await shows(page, ".promise .badges", "failed");

  await page.click(".projects a:has-text('Demo')");
  await shows(page, ".project-head", "archived");
  expect(await texts(page, ".board .card .id")).toEqual(["T-01"]);
});
