import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const PLAN = "docs/projects/bench/plan.md";

/** Keeps each batch under its limit of bytes. */
const BATCH_ITEMS = 5000;
const WORDS = "parse export retry invoice cache ledger stream schema queue token session report upload index".split(
  " ",
);
const sentence = (seed, length) => Array.from({ length }, (_, n) => WORDS[(seed * 7 + n * n) % WORDS.length]).join(" ");

/**
 * A project at execute in a git repo, made through the binary: one requirement to four tasks, ten milestones, each task
 * with a check, files and up to two dependencies. The first half is done and proven. `shape` changes each task.
 */
export function benchProject(bench, name, size, shape = (task) => task) {
  const cwd = bench.folder(name);
  const run = (...args) => bench.specflo(args, { cwd });
  const batch = (kind, count, item) => {
    for (let first = 0; first < count; first += BATCH_ITEMS) {
      const items = Array.from({ length: Math.min(BATCH_ITEMS, count - first) }, (_, n) => item(first + n));
      bench.specflo([kind, "add", "--batch", "-"], { cwd, stdin: JSON.stringify(items) });
    }
  };
  const requirements = Math.ceil(size / 4);
  for (const step of ["init -q -b main", "commit -q --allow-empty -m First"])
    bench.once(["git", ...step.split(" ")], { cwd });
  run("init");
  run("new", "Bench");
  batch("decision", 10, (n) => ({ text: sentence(n, 8), rationale: sentence(n, 14) }));
  run("section", "set", "brainstorm", "Out of scope", "--text", "The rest");
  run("advance");
  batch("requirement", requirements, (n) => ({
    text: sentence(n, 7),
    acceptance: sentence(n, 14),
    from: `D-${(n % 10) + 1}`,
  }));
  for (const section of ["In scope", "Out of scope"]) run("section", "set", "spec", section, "--text", "Some");
  run("advance");
  batch("milestone", 10, (n) => ({ text: sentence(n, 3), exit: sentence(n, 6) }));
  batch("task", size, (n) =>
    shape(
      {
        text: sentence(n, 6),
        acceptance: sentence(n, 12),
        check: "test -d docs",
        from: `REQ-${(n % requirements) + 1}`,
        "depends-on": [n - 1, n - 7].filter((other) => other >= 0).map((other) => `T-${other + 1}`),
        files: `src/${WORDS[n % WORDS.length]}/${n}.ts`,
        milestone: `M-${Math.floor((n * 10) / size) + 1}`,
      },
      n,
    ),
  );
  run("advance");
  let left = size / 2;
  const path = join(cwd, PLAN);
  writeFileSync(
    path,
    readFileSync(path, "utf8").replace(/Progress: pending/g, (line) => (left-- > 0 ? "Progress: done" : line)),
  );
  run("verify");
  const saved = readFileSync(path);
  return { cwd, run, ready: `T-${size / 2 + 1}`, restore: () => writeFileSync(path, saved) };
}

export function manyProjects(bench, count) {
  const { cwd } = benchProject(bench, `projects-${count}`, 50);
  const text = readFileSync(join(cwd, "docs/projects/bench/project.md"), "utf8");
  for (let n = 1; n < count; n++) {
    const slug = `${sentence(n, 2).replace(" ", "-")}-${n}`;
    mkdirSync(join(cwd, "docs/projects", slug));
    const own = text.replace("Bench", sentence(n, 4)).replace("slug: bench", `slug: ${slug}`);
    writeFileSync(join(cwd, "docs/projects", slug, "project.md"), own.replace("status: active", "status: complete"));
  }
  return cwd;
}

/** Commits `count` small source files beside whatever is in the folder. */
export function fillRepo(bench, cwd, count) {
  for (let n = 0; n < count; n++) {
    const folder = join(cwd, "src", `package-${Math.floor(n / 100)}`);
    if (n % 100 === 0) mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${WORDS[n % WORDS.length]}-${n}.ts`), `export const value = ${n};\n`);
  }
  // Git reads again every file that is as new as its index.
  Bun.sleepSync(1100);
  for (const args of [
    ["add", "-A"],
    ["-c", "gc.auto=0", "commit", "-q", "-m", "Start"],
  ])
    bench.once(["git", ...args], { cwd });
}
