import { onTestFinished } from "bun:test";
import { mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { scriptedModel } from "../../support/scripted-model.ts";
import { anthropicEvents, responsesEvents, scriptedEndpoint } from "./dialects.ts";
import { pinnedBinary } from "./pinned-binary.ts";

const switchedOn = (...names) => Object.fromEntries(names.map((name) => [name, "1"]));

const codexConfig = (url) => `model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
web_search = "disabled"
analytics = { enabled = false }
feedback = { enabled = false }
otel = { exporter = "none", metrics_exporter = "none" }
features = { plugins = false, apps = false, remote_plugin = false, daemon_auto_start = false, daemon_updates = false }

[model_providers.scripted]
name = "scripted"
base_url = "${url}"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
`;

const SETUPS = {
  "claude-code": {
    program: "claude",
    serve: (script) => scriptedEndpoint("/v1/messages", anthropicEvents, script),
    shell: (command) => ({ name: "Bash", args: { command } }),
    configure: (_box, url) => ({
      ANTHROPIC_BASE_URL: new URL(url).origin,
      ANTHROPIC_API_KEY: "dummy",
      ...switchedOn("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "DISABLE_AUTOUPDATER"),
      ...switchedOn("DISABLE_TELEMETRY", "DISABLE_ERROR_REPORTING"),
    }),
  },
  codex: {
    program: "codex",
    serve: (script) => scriptedEndpoint("/v1/responses", responsesEvents, script),
    shell: (cmd) => ({ name: "exec_command", args: { cmd } }),
    configure(box, url) {
      box.write(join(box.home, ".codex/config.toml"), codexConfig(url));
      return { SCRIPTED_KEY: "dummy" };
    },
  },
  opencode: {
    program: "opencode",
    serve: scriptedModel,
    shell: (command) => ({ name: "bash", args: { command, description: "Run it" } }),
    configure: (_box, baseURL) => ({
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        autoupdate: false,
        share: "disabled",
        enabled_providers: ["scripted"],
        model: "scripted/m",
        provider: {
          scripted: { npm: "@ai-sdk/openai-compatible", options: { baseURL, apiKey: "dummy" }, models: { m: {} } },
        },
      }),
      npm_config_offline: "true",
      ...switchedOn("OPENCODE_DISABLE_AUTOUPDATE", "OPENCODE_DISABLE_MODELS_FETCH"),
      ...switchedOn("OPENCODE_DISABLE_LSP_DOWNLOAD", "OPENCODE_DISABLE_DEFAULT_PLUGINS"),
    }),
  },
};

/**
 * Puts a pinned harness on the sandbox's PATH and points it at a scripted model, changing `box.env` in place.
 * `script(request, index)` answers as for `scriptedModel`, or with `{ shell: "a command" }` to call the shell tool.
 */
export function scriptedHarness(box, name, script = () => "Done.") {
  const { program, serve, shell, configure } = SETUPS[name];
  const model = serve(async (request, index) => {
    const reply = await script(request, index);
    return reply.shell ? { tool: shell(reply.shell) } : reply;
  });
  onTestFinished(model.stop);

  const [bin, temp] = [join(box.home, "bin"), join(box.base, "tmp")];
  for (const folder of [bin, temp]) mkdirSync(folder, { recursive: true });
  symlinkSync(pinnedBinary(name), join(bin, program));
  const common = { PATH: bin + delimiter + box.env.PATH, TMPDIR: temp, SHELL: "/bin/bash" };
  Object.assign(box.env, common, configure(box, model.url));
  // Codex runs commands in a login shell, whose system profile sets PATH anew.
  box.write(join(box.home, ".bash_profile"), `export PATH='${box.env.PATH}'\n`);

  /** Runs the harness to its end, which must be a success, and returns its stdout. */
  async function run(...args) {
    const options = { cwd: box.root, env: box.env, stdin: "ignore", stderr: "pipe", timeout: 120_000 };
    const child = Bun.spawn([join(bin, program), ...args], options);
    const [code, stdout, stderr] = await Promise.all([child.exited, child.stdout.text(), child.stderr.text()]);
    if (code !== 0) throw new Error(`${program} exited ${code}\n${stdout}${stderr}`);
    return stdout;
  }
  return { requests: model.requests, run };
}
