import { stringify } from "yaml";
import { shellQuote } from "../../workspace/child-process.ts";
import type { Installation } from "./source.ts";

const CHANGE_LABEL = "contracts-change";

export interface WorkflowFacts {
  readonly branch: string;
  /** The workspace's folder within the repo, or "" at its top. */
  readonly folder: string;
  readonly contractsFolder: string;
  readonly installation: Installation;
  readonly setup: string | null;
  readonly gate: string;
}

const script = (lines: readonly string[]): string => `${lines.join("\n")}\n`;

/** What a pull request controls reaches the shell only through `env`, never as part of a script. */
export function workflowText({ branch, folder, contractsFolder, installation, setup, gate }: WorkflowFacts): string {
  const contracts = shellQuote(`./${contractsFolder}`);
  const steps = [
    { uses: "actions/checkout@v4", with: { "fetch-depth": 0, "persist-credentials": false } },
    {
      name: "Install specflo",
      env: installation.env,
      run: script([
        'export SPECFLO_INSTALL_DIR="$RUNNER_TEMP/specflo"',
        ...installation.lines,
        'echo "$SPECFLO_INSTALL_DIR" >>"$GITHUB_PATH"',
      ]),
    },
    {
      // Before any code from the pull request has run.
      name: "Hold the change to the base branch's contracts",
      if: "github.event_name == 'pull_request'",
      env: {
        BASE: `origin/\${{ github.base_ref }}`,
        AGREED: `\${{ contains(github.event.pull_request.labels.*.name, '${CHANGE_LABEL}') }}`,
      },
      run: script([
        'if [ "$AGREED" = true ]; then set -- --allow-weakened; fi',
        `base_contracts=$(git ls-tree "$BASE" -- ${contracts})`,
        `if [ -d ${contracts} ] || [ -n "$base_contracts" ]; then`,
        '  specflo contract check --against "$BASE" --format github "$@"',
        "fi",
      ]),
    },
    ...(setup === null ? [] : [{ name: "Set up the repo", run: setup }]),
    { name: "Verify", run: gate },
  ];
  const workflow = {
    name: "specflo",
    on: {
      pull_request: { types: ["opened", "synchronize", "reopened", "labeled", "unlabeled"] },
      push: { branches: [branch] },
    },
    permissions: { contents: "read" },
    defaults: { run: { shell: "bash", ...(folder && { "working-directory": folder }) } },
    jobs: { gates: { "runs-on": "ubuntu-latest", "timeout-minutes": 60, steps } },
  };
  return `# Written by \`specflo ci install\`. It is yours to edit.\n${stringify(workflow, { lineWidth: 0 })}`;
}
