/**
 * Every command's manual, as JSON text, which is read faster than a literal of its size. Import it
 * `with { type: "macro" }`. The classes use macros of their own, which a macro may not, hence the child process.
 */
export function manualsJson(): string {
  const script = 'JSON.stringify(await (await import("./read-classes.ts")).readManuals())';
  const result = Bun.spawnSync([process.execPath, "--print", script], { cwd: import.meta.dir });
  if (!result.success) throw new Error(result.stderr.toString());
  return result.stdout.toString();
}
