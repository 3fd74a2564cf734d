import { expect, test } from "bun:test";
import { testWith } from "../support/programs.ts";
import { sandbox } from "../support/sandbox.ts";
import { afterTab } from "./shell-terminal.ts";

const LINES = {
  "specflo docto": "specflo doctor",
  "specflo update --ch": "specflo update --check",
  "specflo --dir": "specflo --directory",
  "specflo -C . help compl": "specflo -C . help completion",
  "specflo completion z": "specflo completion zsh",
  "specflo init --projects-dir not": "specflo init --projects-dir notes.txt",
  "specflo task do": "specflo task done",
  "specflo switch ex": "specflo switch export-csv",
  "specflo --project ex": "specflo --project export-csv",
  "specflo task done T": "specflo task done T-01",
  "specflo task add --depends-on=T": "specflo task add --depends-on=T-01",
  "specflo task add --depends-on=": "specflo task add --depends-on=T-01",
};

function withTwoProjects() {
  const box = sandbox({ files: { "notes.txt": "" } });
  box.ok("new", "Export CSV");
  box.ok("quick", "Fix: the parser", "--check", "test -f fixed");
  return box;
}

const offered = (box, ...words) => box.ok("__complete", "fish", "--", ...words);

for (const shell of ["bash", "zsh", "fish"]) {
  testWith(shell, `apt-get install ${shell}`)(`Tab in ${shell} completes commands, options and values`, async () => {
    expect(await afterTab(withTwoProjects(), shell, Object.keys(LINES))).toEqual(Object.values(LINES));
  });
}

test("an unknown shell is a usage error that names the known ones", () => {
  const result = sandbox({ init: false }).run("completion", "csh");
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("zsh") });
});

test("IDs come with their text, from the project that the command line names", () => {
  const box = withTwoProjects();
  expect(offered(box, "task", "start", "--json", "")).toBe("T-01\tFix: the parser\n");
  expect(offered(box, "task", "start", "T-01", "")).toBe("");
  expect(offered(box, "--project", "export-csv", "task", "start", "")).toBe("");
  expect(offered(box, "-C", "repo", "task", "start", "", { cwd: ".." })).toStartWith("T-01");
});

test("a folder name that a shell would act on is never offered", () => {
  const box = withTwoProjects();
  box.write("docs/projects/ex$(touch ran)/project.md", box.read("docs/projects/export-csv/project.md"));
  expect(offered(box, "switch", "ex")).toBe("export-csv\tExport CSV\n");
});

test("outside a repo there is nothing to offer, and no error", () => {
  const result = sandbox({ init: false }).run("__complete", "bash", "--", "switch", "");
  expect(result).toEqual({ code: 0, stdout: "", stderr: "" });
});
