import { existsSync } from "node:fs";
import { join } from "node:path";

/** The first lockfile found decides. Each command uses only what GitHub's Ubuntu runner comes with. */
const LOCKFILES: readonly (readonly [string, string])[] = [
  ["bun.lock", "npm install --global bun && bun install --frozen-lockfile"],
  ["bun.lockb", "npm install --global bun && bun install --frozen-lockfile"],
  ["pnpm-lock.yaml", "corepack enable && pnpm install --frozen-lockfile"],
  ["yarn.lock", "corepack enable && yarn install --frozen-lockfile"],
  ["package-lock.json", "npm ci"],
  ["uv.lock", "pipx install uv && uv sync --locked"],
  ["poetry.lock", "pipx install poetry && poetry install"],
  ["requirements.txt", "pip install --requirement requirements.txt"],
  ["Cargo.lock", "cargo fetch --locked"],
  ["go.sum", "go mod download"],
  ["composer.lock", "composer install --no-interaction"],
];

export function setupFromLockfile(root: string): string | null {
  return LOCKFILES.find(([name]) => existsSync(join(root, name)))?.[1] ?? null;
}
