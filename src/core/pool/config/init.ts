import { lstatSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "../../workspace/replace-file.ts";
import { POOL_FILE } from "./load.ts";

const SAMPLES: Readonly<Record<string, string>> = {
  [POOL_FILE]: `# Uncomment and adapt, then run: specflo serve pool validate --root DIR
#
# accounts:
#   - name: main
#     cap: 4                        # leases at once
#     key_env: OPENROUTER_API_KEY   # the variable's name, never the key
#
# members:
#   - name: here
#     command: pi
#     backing: hosted
#     account: main
#     model: qwen/qwen3-coder
#     egress: no-train
#     capacity: 2
#
# pools:
#   - name: builders
#     definition: builder           # definitions/builder.md
#     members: [here]
#     size: 2
#     idle_default: 30m
#     idle_max: 4h
#     preempt_after: 10m            # optional
`,
  "definitions/builder.md": `---
role: Builds one task at a time
tools: [read, bash, edit, write]
deny: [git push]
project_context: true
---

Do the task that you are given and nothing beside it. Finish by saying what you changed and what you ran.
`,
  "definitions/reviewer.md": `---
role: Reads a change and reports its faults
tools: [read, grep, find, ls]
---

Review what you are shown. For each fault give the file, the line and the input that would bring it out.
`,
};

/** Writes whichever samples are missing, and returns their paths from `root`. */
export function initPoolConfig(root: string): string[] {
  mkdirSync(root, { recursive: true, mode: 0o700 });
  mkdirSync(join(root, "pool/teams"), { recursive: true });
  return Object.entries(SAMPLES).flatMap(([file, text]) => {
    const path = join(root, "pool", file);
    if (lstatSync(path, { throwIfNoEntry: false })) return [];
    replaceFile(path, text);
    return `pool/${file}`;
  });
}
