import { BINARY } from "../support/environment.ts";

/** Starts `specflo show` and waits for its address. */
export async function startExplorer({ root, env }, ...flags) {
  const child = Bun.spawn([BINARY, "show", "--json", ...flags], { cwd: root, env, stdout: "pipe", stderr: "pipe" });
  const { value } = await child.stdout.getReader().read();
  if (!value) throw new Error(`specflo show exited ${await child.exited}\n${await child.stderr.text()}`);
  const { url } = JSON.parse(Buffer.from(value).toString());
  const stop = () => {
    child.kill();
    return child.exited;
  };
  return { url, stop };
}
