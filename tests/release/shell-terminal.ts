import { join } from "node:path";
import { findProgram } from "../support/programs.ts";
import { until } from "../support/sandbox.ts";

const SHELLS = {
  bash: { flags: ["--norc", "-i"], load: "source <(specflo completion bash)" },
  zsh: { flags: ["-f", "-i"], load: "autoload compinit; compinit -u -D; source <(specflo completion zsh)" },
  fish: { flags: ["--no-config", "-i"], load: "specflo completion fish | source" },
};
const START_OF_LINE = "\x01";

/** Types each line into a real shell on a terminal, presses Tab, and returns what the lines became. */
export async function afterTab(box, shell, lines) {
  let screen = "";
  const child = Bun.spawn([findProgram(shell), ...SHELLS[shell].flags], {
    cwd: box.root,
    env: { ...box.env, TERM: "dumb" },
    terminal: { data: (_, bytes) => (screen += Buffer.from(bytes)) },
  });
  const results = [];
  // Each line ends up as the arguments of a script that saves them.
  const saved = join(box.home, "saved");
  box.write(`${saved}.sh`, `echo "$*" >'${saved}.tmp' && mv '${saved}.tmp' "${saved}.$1"\n`);
  try {
    for (const [index, line] of ["", ...lines].entries()) {
      const save = `sh ${saved}.sh ${index} `;
      child.terminal.write(index === 0 ? `${SHELLS[shell].load}; ${save}\r` : `${line}\t${START_OF_LINE}${save}\r`);
      await until(() => box.exists(`${saved}.${index}`), `${shell} to complete "${line}"`).catch((error) => {
        throw new Error(`${error.message}\n${screen}`);
      });
      results.push(box.read(`${saved}.${index}`).trim().replace(/^\d+ /, ""));
    }
    return results.slice(1);
  } finally {
    child.kill("SIGKILL");
    await child.exited;
    child.terminal.close();
  }
}
