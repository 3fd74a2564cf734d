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
};

for (const shell of ["bash", "zsh", "fish"]) {
  testWith(shell, `apt-get install ${shell}`)(`Tab in ${shell} completes commands, options and values`, async () => {
    const box = sandbox({ files: { "notes.txt": "" } });
    expect(await afterTab(box, shell, Object.keys(LINES))).toEqual(Object.values(LINES));
  });
}

test("an unknown shell is a usage error that names the known ones", () => {
  const result = sandbox({ init: false }).run("completion", "csh");
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("zsh") });
});
