import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { benchProject, fillRepo } from "../inputs.ts";

const SIZES = {
  small: { files: 200, living: 50, open: 2, archived: 10, must: [3, 5] },
  large: { files: 5000, living: 2000, open: 200, archived: 500, must: [10, 15] },
};

/** A repo in real use: git, skills, hooks, the contract packs, living specs, an index, and other projects. */
function livedIn(bench, name, { files, living, open, archived }) {
  const project = benchProject(bench, `lived-in/${name}`, 50);
  const { cwd } = project;
  const at = { cwd, env: { HOME: bench.folder(`lived-in/${name}-home`) } };
  for (const folder of [".claude", ".codex", ".pi"]) mkdirSync(join(at.env.HOME, folder));
  const copy = (folder, slug, status) => {
    const [from, to] = [join(cwd, "docs/projects/bench"), join(cwd, "docs/projects", folder, slug)];
    cpSync(from, to, { recursive: true });
    const text = readFileSync(join(to, "project.md"), "utf8").replace("slug: bench", `slug: ${slug}`);
    writeFileSync(join(to, "project.md"), text.replace("status: active", `status: ${status}`));
  };
  for (let n = 0; n < open; n++) copy("", `other-${n}`, n % 4 === 0 ? "active" : "complete");
  for (let n = 0; n < archived; n++) copy("_archive", `2026-01-01-old-${n}`, "complete");
  const items = Array.from({ length: living }, (_, n) => ({
    area: `area${n % 20}`,
    text: `Part ${n} keeps its promise`,
    acceptance: "Its answer is the same on every call",
    check: "test -d src",
    files: `src/package-${n % 50}/part-${n}.ts`,
  }));
  bench.specflo(["spec", "add", "--batch", "-"], { ...at, stdin: JSON.stringify(items) });
  fillRepo(bench, cwd, files);
  for (const step of ["setup", "contract init", "index"]) bench.specflo(step.split(" "), at);
  for (const step of ["add -A", "commit -qm Setup"]) bench.once(["git", ...step.split(" ")], { cwd });
  return { ...project, at };
}

export default function livedInRepos(bench) {
  for (const [name, size] of Object.entries(SIZES)) {
    const { cwd, at, ready, restore, run } = livedIn(bench, name, size);
    const [read, write] = size.must;
    const time = (command, options) =>
      bench.time(`${command.replace(/ (T-|--(?!all)).*/, "")}, ${name}`, command.split(" "), {
        ...at,
        runs: 11,
        ...options,
      });
    const reads = ["status", "next", "task show", "hook reseed --continue", "validate plan", "trace", "review brief"];
    for (const command of [...reads, "list", "spec list", "contract list", "doctor", "next --all-projects"])
      time(command, { must: read });
    time("__complete bash -- task start T-", { must: read });

    const fresh = () => {
      restore();
      rmSync(join(cwd, ".specflo/starts"), { recursive: true, force: true });
    };
    const started = () => {
      fresh();
      run("task", "start", ready);
    };
    time(`task note ${ready} Word`, { must: write, before: fresh });
    time("summary Other", { must: write, before: () => run("summary", "First") });
    time("requirement add --text More --acceptance Seen --modifies AREA1-01", {
      must: write,
      before: () => bench.once(["git", "checkout", "docs/projects/bench/spec.md"], { cwd }),
    });
    // These two scan the whole repo for its contracts.
    time(`task start ${ready}`, { before: fresh });
    time("task done", { before: started });
  }
}
