import { expect, test } from "bun:test";
import { foldSharedTasks } from "../../src/core/merging/folding.ts";
import { mergeFile } from "../../src/core/merging/merge-file.ts";

const task = (number, title = `Task ${number}`) => `### T-${number} — ${title}\n- Status: active\n\n`;
const TASKS = Array.from({ length: 30 }, (_, index) => task(10 + index)).join("");
const base = `# Plan\n\n## Tasks\n\n${TASKS}## Open questions\n`;

test("edits among many unchanged tasks are merged, and the unchanged ones come back byte for byte", () => {
  const ourEdit = (text) => text.replace(task(12), task(12, "Ours")).replace(task(25), task(50) + task(25));
  const theirEdit = (text) => text.replace(task(20), "").replace(task(33), task(33, "Theirs $&"));
  const texts = { base, ours: ourEdit(base), theirs: theirEdit(base) };
  const folded = foldSharedTasks([base, texts.ours, texts.theirs]);
  expect(folded.texts[1]).not.toContain("Task 16");
  expect(folded.unfold(folded.texts[1])).toBe(texts.ours);
  expect(mergeFile("plan", "plan.md", texts)).toEqual({ text: theirEdit(texts.ours), outcome: "merged" });
});

test("a new task under the ID of an unchanged one is still a collision", () => {
  const ours = base.replace(task(39), task(39) + task(20, "Again"));
  const theirs = base.replace("Task 11", "Reworded");
  expect(mergeFile("plan", "plan.md", { base, ours, theirs }).outcome).toBe("collision");
});
