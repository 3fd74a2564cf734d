import { add, buildProject } from "../support/projects.ts";

const id = (prefix, index) => `${prefix}-${String(index + 1).padStart(2, "0")}`;

/** A project of `size` tasks, a hundred to a milestone, each waiting on one or two of those just before it. */
export function buildLargeProject(box, size) {
  const many = (length, item) => Array.from({ length }, (_, index) => item(index));
  const tasks = many(size, (index) => ({
    text: `Move table ${index + 1} to the new store`,
    check: `test -f moved/${index + 1}`,
    from: id("REQ", Math.floor(index / 10)),
    milestone: id("M", Math.floor(index / 100)),
    depends_on: [index - 4, ...(index % 3 === 0 ? [index - 7] : [])].flatMap((before) =>
      before >= 0 ? id("T", before) : [],
    ),
  }));
  buildProject(box, {
    name: "Large",
    phase: "plan",
    decisions: many(size / 100, () => ({})),
    requirements: many(size / 10, (index) => ({ from: id("D", Math.floor(index / 10)) })),
    milestones: many(size / 100, () => ({ exit: "Its tables are moved" })),
    tasks: [],
  });
  add(box, "task", tasks);
  box.ok("advance");
  return box;
}
