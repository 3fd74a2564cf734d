import { expect, test } from "bun:test";
import fc from "fast-check";
import { criticalPath } from "../../src/web/read/critical-path.ts";

const plans = fc.array(fc.record({ done: fc.boolean(), after: fc.array(fc.nat(30), { maxLength: 4 }) }), {
  maxLength: 30,
  size: "max",
});

test("the critical path is a chain of unfinished tasks, and no chain is longer", () => {
  fc.assert(
    fc.property(plans, (rows) => {
      const tasks = rows.map(({ done, after }, index) => ({
        id: `T-${index}`,
        progress: done && index % 2 === 0 ? "done" : "pending",
        dependsOn: index === 0 ? [] : after.map((other) => `T-${other % index}`),
      }));
      const depths = new Map();
      for (const { id, progress, dependsOn } of tasks) {
        depths.set(id, progress === "done" ? 0 : 1 + Math.max(0, ...dependsOn.map((other) => depths.get(other))));
      }
      const longest = Math.max(0, ...depths.values());
      const path = criticalPath({ tasks: tasks.toReversed() }).map((id) => tasks.find((task) => task.id === id));
      expect(path).toHaveLength(longest > 1 ? longest : 0);
      for (const [index, task] of path.entries()) {
        expect(task.progress).toBe("pending");
        if (index > 0) expect(task.dependsOn).toContain(path[index - 1].id);
      }
    }),
  );
});
