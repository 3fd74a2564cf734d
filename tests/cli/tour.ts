import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { findCommandPath } from "../../src/cli/registry.ts";
import { unrulyPi } from "../agents/unruly.ts";
import { member, poolRig, quick } from "../pool/rig.ts";
import { releaseFiles, serve, standIn } from "../release/release-server.ts";
import { shellAgent } from "../runner/rig.ts";
import { sandbox } from "../support/sandbox.ts";

const FILES = {
  "src/a.js": "export const a = 1;\n",
  "ticket.md": "# Export\n",
  "skill.md": "Look for stale notes.\n",
  "message.txt": "Mend it for T-01\n",
  "openspec/changes/add-export/proposal.md": "## Why\nPeople ask.\n",
  "openspec/changes/add-export/tasks.md": "- [ ] 1.1 Write it\n",
  "openspec/specs/orders/spec.md": "## Requirements\n\n### Requirement: Totals\nIt SHALL add up.\n",
};

/**
 * Runs every command that answers and exits, on real state, with `flags` after each. A line that starts with `!`
 * must be refused, and any other must succeed. Returns the repo's root and what each call printed.
 */
export async function tour(...flags) {
  const box = sandbox({ git: true, init: false, files: FILES });
  for (const folder of [".claude", ".pi/agent"]) mkdirSync(join(box.home, folder), { recursive: true });
  const calls = [];
  const runIn =
    (place) =>
    async (script, options = {}) => {
      for (const line of script.trim().split(/\n\s*/)) {
        const words = line.match(/"[^"]*"|[^\s!]+/g).map((word) => word.replaceAll('"', ""));
        const result = await place.start(...words, ...flags, options).done;
        if (line.startsWith("!") === (result.code === 0))
          throw new Error(`${line} exited ${result.code}\n${result.stderr}`);
        calls.push({ name: findCommandPath(words).join(" "), line, ...result });
      }
    };
  await pipeline(box, runIn(box));
  await aroundTheProject(box, runIn(box));
  await agentsAndPool(runIn);
  return { root: box.root, calls };
}

async function pipeline(box, run) {
  await run(`
    init
    setup --yes
    config set test_command "test -d src"
    config get autonomy
    config unset autonomy
    config list
    new Demo --priority 2
    summary "A demo"
    project edit --priority 1
    egress open
    shelve --reason Later
    resume
    switch demo
    ! switch nothing
    index
    brainstorm start
    ! validate
    ! advance
    decision add --text Stream --rationale Large
    decision edit D-01 --rationale Huge
    decision list
    section set brainstorm "Out of scope" --text Nothing
    doc show brainstorm "Out of scope"
    advance
    next
    spec start
    requirement add --text Header --acceptance Seen --from D-01 --check "test -f src/a.js" --files src/a.js
    requirement add --text Footer --acceptance Seen
    requirement edit REQ-01 --scenario "Given, when, then"
    requirement drop REQ-02 --reason Cut
    requirement list --all
    section set spec "In scope" --text Some
    section set spec "Out of scope" --text Some
    advance
    reopen
    advance
    plan start
    milestone add --text First --exit Works
    task add --text One --acceptance Seen --from REQ-01 --check "test -f T-01" --milestone M-01 --files T-01 --priority 1
    task add --text Two --acceptance Seen --from REQ-01 --check "test -f T-02" --depends-on T-01`);
  await run("task add --batch -", { stdin: "- {key: c, text: Three, acceptance: Seen, from: REQ-01, verify: Look}" });
  await run(`
    task set-milestone T-02 M-01
    task rewire --from T-01 --to T-03
    task drop T-03 --reason Cut
    validate plan
    advance
    task edit T-01 --check "test -e T-01"
    approve T-01 --reason Wider
    task block T-02 --reason Waiting
    task reopen T-02
    task note T-01 "Mind the BOM"
    task start T-01
    ! task done
    ! task start T-99
    task reopen T-01
    next --claim --as alice
    task show
    task list --all
    milestone list
    milestone show M-01
    status
    checkpoint
    guide
    hook reseed
    auto`);
  box.write("T-01", "");
  await run("task done");
  box.commit("One");
  const [, agent] = shellAgent(box);
  await run(`
    run --dry-run --command "${agent}"
    run --command "${agent}"
    review start
    review brief
    review done --verdict ready-to-merge
    verify
    trace
    trace REQ-01
    log
    show --out ../plan.html
    advance
    archive --dry-run
    archive
    list --archived`);
}

async function aroundTheProject(box, run) {
  await run(`
    spec add --area auth --text Expiry --acceptance Seen --check "test -d src" --files src/a.js
    spec list
    spec list auth
    spec show auth
    spec show DEMO-01
    spec find Header
    verify --all --record
    quick Fix --check "test -f src/a.js"
    task done
    drift
    import --dry-run
    import
    repair
    contract init secrets
    contract add A-001 --title "No const" --scope src/** --forbid /const/ --violation const
    ! contract check
    hook edited src/a.js
    contract baseline
    contract waive A-001 --reason Later --expires 30d
    contract list
    trace
    ! audit ticket.md
    ci install
    hook commit-msg message.txt
    hook install --git
    hook print
    doctor
    hook uninstall
    extension uninstall
    extension install
    skills uninstall
    skills install --agents
    skills update
    skills status
    prompt
    prompt add observer stale --source skill.md
    prompt observer stale
    prompt remove observer stale`);
  box.write("docs/projects/torn/project.md", "no front matter");
  box.write("docs/specs/torn.md", Buffer.from([0xff]));
  await run("list\nspec list\nspec find Header\n! drift");
  const { url } = await serve(await releaseFiles({ "99.0.0": standIn("99.0.0") }));
  await run("update --check", { env: { SPECFLO_RELEASE_URL: url } });
}

async function agentsAndPool(runIn) {
  const rig = await poolRig({ members: [quick("m1"), member("desk", { kind: "console", command: undefined })] });
  const run = runIn(rig.repo);
  await run(`
    agent start mine --no-herdr --pi-cmd "${unrulyPi()}"
    agent prompt mine Hello
    agent wait mine
    agent last mine
    agent log mine
    agent status mine
    agent list
    agent reset mine
    ! agent last nobody
    console attach desk mine
    console detach desk
    agent stop mine
    serve pool init --root ../sample
    serve pool validate --root ${rig.root}
    serve pool reload --root ${rig.root}
    serve token add laptop --root ${rig.root}
    serve token list --root ${rig.root}
    serve token revoke laptop --root ${rig.root}
    remote add home ${rig.url} --token ${rig.token}
    remote list
    lease request workers
    lease list
    pool status
    serve pool status`);
  const [{ lease }] = await rig.repo.ask("lease", "list");
  await run(`lease release ${lease}\nremote remove home`);
}
