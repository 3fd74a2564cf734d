import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { CHECKOUT } from "./environment.ts";

const PI_CLI = join(CHECKOUT, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");

/** A Node that is new enough for pi, or null. */
export function nodeForPi() {
  const node = process.env.SPECFLO_TEST_NODE || Bun.which("node");
  const version = node && Bun.spawnSync([node, "--version"]).stdout.toString().trim();
  return version && Bun.semver.satisfies(version, ">=22.19") ? node : null;
}

/**
 * Puts the real pi on `env.PATH`, in the scratch home that `env` names, with the scripted model as its default.
 * Changes `env` in place, and returns pi's launcher and its agent folder.
 */
export function installPi(env, modelUrl, { runtime = process.execPath, settings = {} } = {}) {
  const [agentDir, bin] = [join(env.HOME, ".pi/agent"), join(env.HOME, "bin")];
  for (const folder of [agentDir, bin]) mkdirSync(folder, { recursive: true });
  const cost = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 0 };
  const models = [{ id: "m", contextWindow: 100_000, maxTokens: 4096, cost }];
  const stub = { baseUrl: modelUrl, api: "openai-completions", apiKey: "dummy", models };
  const defaults = { defaultProvider: "stub", defaultModel: "m", retry: { baseDelayMs: 20 }, cacheWarming: "off" };
  writeFileSync(join(agentDir, "models.json"), JSON.stringify({ providers: { stub } }));
  writeFileSync(join(agentDir, "settings.json"), JSON.stringify({ ...defaults, ...settings }));
  const launcher = join(bin, "pi");
  // Every scratch home would otherwise have Bun transpile pi afresh.
  const cache = `BUN_RUNTIME_TRANSPILER_CACHE_PATH='${CHECKOUT}/dist/pi-cache'`;
  writeFileSync(launcher, `#!/bin/sh\n${cache} exec '${runtime}' '${PI_CLI}' "$@"\n`, { mode: 0o755 });
  Object.assign(env, { PATH: bin + delimiter + env.PATH, PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1" });
  return { launcher, agentDir };
}
