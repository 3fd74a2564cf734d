// Plain Node, because on a new machine this is what brings Bun in.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const stampFile = "node_modules/.specflo-lock-hash";
const wanted = createHash("sha256").update(readFileSync("package-lock.json")).digest("hex");

if (!existsSync(stampFile) || readFileSync(stampFile, "utf8") !== wanted) {
  const underBun = process.env.npm_config_user_agent?.startsWith("bun/");
  // npm hands its own flags down to scripts, so those of `npm install -g` and `npm pack --dry-run` are undone here.
  const command = underBun ? "bun install --no-save" : "npm ci --include=dev --no-global --no-dry-run --loglevel=error";
  const env = { ...process.env, SPECFLO_INSTALLING_DEPS: "1" };
  // Output goes to stderr so that `npm start -- status --json` prints only specflo's answer.
  const { status } = spawnSync(command, { env, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stampFile, wanted);
}
