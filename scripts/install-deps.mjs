// Plain Node, because on a new machine this is what brings Bun in.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

const stampFile = "node_modules/.specflo-lock-hash";
const wanted = createHash("sha256").update(readFileSync("package-lock.json")).digest("hex");

if (!existsSync(stampFile) || readFileSync(stampFile, "utf8") !== wanted) {
  const underBun = process.env.npm_config_user_agent?.startsWith("bun/");
  const command = underBun ? "bun install --no-save" : "npm ci --include=dev --loglevel=error";
  // Output goes to stderr so that `npm start -- status --json` prints only specflo's answer.
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stampFile, wanted);
}
