import { expect, test } from "bun:test";
import { chmodSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { withHook, withoutHook } from "../../src/core/harnesses/hooks/settings-edit.ts";
import { RESEED } from "../../src/core/harnesses/hooks/wiring.ts";
import { copyBinaryTo, emptyHome } from "../release/release-server.ts";
import { machine } from "./machine.ts";

const FILE = ".claude/settings.json";
const handler = (command) => ({ type: "command", command });
const OURS = { matcher: "startup|clear|resume", hooks: [handler("specflo hook reseed --format claude")] };
const withSettings = (text) => machine([], { init: false, files: { [FILE]: text } });
const startingWith = (...groups) => JSON.stringify({ hooks: { SessionStart: groups } }, null, 2);

test("install writes what print shows, once, and uninstall takes it away", () => {
  const box = machine([]);
  box.ok("hook", "install");
  expect(box.read(FILE)).toBe(`${startingWith(OURS)}\n`);
  expect(box.run("hook", "print")).toMatchObject({ stdout: box.read(FILE), stderr: expect.stringMatching(/fragment/) });
  expect(box.json("hook", "install").changed).toBe(false);
  box.ok("hook", "uninstall");
  expect(box.exists(".claude")).toBe(false);
  box.ok("hook", "print", "--install");
  expect(box.read(FILE)).toBe(`${startingWith(OURS)}\n`);
});

test("tabs, CRLF, a BOM and one-line values are kept byte for byte", () => {
  const before = '\uFEFF{\r\n\t"permissions": { "deny": ["Read(.env)"] },\r\n\t"n": 1.50\r\n}';
  const box = withSettings(before);
  box.ok("hook", "install");
  expect(box.read(FILE)).toStartWith(`${before.slice(0, -3)},\r\n\t"hooks": {\r\n\t\t"SessionStart": [\r\n`);
  box.ok("hook", "uninstall");
  expect(box.read(FILE)).toBe(before);
});

test("in any settings file, install adds only our group and uninstall restores every byte", () => {
  const groups = fc.array(fc.record({ hooks: fc.array(fc.string().map(handler), { minLength: 1 }) }), { minLength: 1 });
  const hooks = fc.dictionary(fc.constantFrom("Stop", "SessionStart"), groups, { minKeys: 1 });
  const settings = fc.record({ env: fc.jsonValue(), hooks, model: fc.string() }, { requiredKeys: [] });
  const property = fc.property(settings, fc.constantFrom("", "  ", "\t"), (value, indent) => {
    const before = JSON.stringify(value, null, indent);
    const after = withHook(before, RESEED, FILE);
    const expected = JSON.parse(before);
    expected.hooks = { ...expected.hooks, SessionStart: [...(expected.hooks?.SessionStart ?? []), OURS] };
    expect(JSON.parse(after)).toEqual(expected);
    expect(withoutHook(after, RESEED, FILE)).toBe(before);
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});

test.each([
  ['{\n  "permissions": { "deny": ["Bash(rm:*)"] },\n}\n', "settings.json:3: not valid JSON"],
  ["{\n  // mine\n}\n", "settings.json:2: not valid JSON"],
  ["[]", "JSON object"],
  ['{"hooks": []}', '"hooks" must be an object'],
  ['{"hooks": {"SessionStart": {}}}', "must be a list"],
  ['{"hooks": {},\n"hooks": {}}', ':2: "hooks" is given twice'],
])("the settings %j are refused and left alone", (text, cause) => {
  const box = withSettings(text);
  for (const verb of ["install", "uninstall"]) {
    expect(box.run("hook", verb)).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  }
  expect(box.read(FILE)).toBe(text);
});

test("an older entry is rewired where it stands, and its duplicate goes", () => {
  const old = { matcher: "startup", hooks: [{ ...handler("specflo hook reseed"), timeout: 5 }] };
  const theirs = { hooks: [handler("date")] };
  const box = withSettings(startingWith(old, theirs, old));
  box.ok("hook", "install");
  expect(box.read(FILE)).toBe(startingWith({ ...OURS, hooks: [{ ...OURS.hooks[0], timeout: 5 }] }, theirs));
});

test("a user's hook that shares our entry keeps its place and its matcher", () => {
  const box = withSettings(startingWith({ matcher: "startup", hooks: [handler("specflo hook reseed"), handler("w")] }));
  const theirs = { matcher: "startup", hooks: [handler("w")] };
  box.ok("hook", "install");
  expect(box.read(FILE)).toBe(startingWith(theirs, OURS));
  box.ok("hook", "uninstall");
  expect(box.read(FILE)).toBe(startingWith(theirs));
});

test("a command that the user built around ours is neither changed nor doubled", () => {
  const text = startingWith({ hooks: [handler("specflo hook reseed && cat NOTES.md")] });
  const box = withSettings(text);
  for (const verb of ["install", "uninstall"]) {
    box.ok("hook", verb);
    expect(box.read(FILE)).toBe(text);
  }
});

test("a symlinked settings file stays a link, and its target keeps its mode", () => {
  const box = machine([], { init: false, files: { "dotfiles.json": "{}", ".claude/keep": "" } });
  chmodSync(box.path("dotfiles.json"), 0o600);
  symlinkSync("../dotfiles.json", box.path(FILE));
  box.ok("hook", "install");
  expect(box.read("dotfiles.json")).toBe(startingWith(OURS));
  box.ok("hook", "uninstall");
  expect(lstatSync(box.path(FILE)).isSymbolicLink()).toBe(true);
  expect([box.read(FILE), statSync(box.path(FILE)).mode & 0o777]).toEqual(["{}", 0o600]);
});

test("Codex gets the same entry in its own file, with word that it must be approved", () => {
  const box = machine([], { init: false });
  expect(box.run("hook", "install", "--harness", "codex").stderr).toMatch(/approve.*\/hooks/);
  box.ok("hook", "install", "--harness", "codex:user", { env: { CODEX_HOME: box.at("moved") } });
  for (const file of [".codex/hooks.json", box.at("moved/hooks.json")]) {
    expect(box.read(file)).toBe(`${startingWith(OURS)}\n`);
  }
  expect(box.run("hook", "install", "--harness", "pi").stderr).toContain("specflo extension install");
});

test("--contracts adds the edit hook, and removing it spares the session hook", () => {
  const box = machine([], { init: false });
  box.ok("hook", "install");
  box.ok("hook", "install", "--contracts");
  const PostToolUse = [{ matcher: "Write|Edit", hooks: [handler("specflo hook edited")] }];
  expect(JSON.parse(box.read(FILE)).hooks).toEqual({ SessionStart: [OURS], PostToolUse });
  box.ok("hook", "uninstall", "--contracts");
  expect(JSON.parse(box.read(FILE)).hooks).toEqual({ SessionStart: [OURS] });
});

test.each(["startup|resume|clear|compact", "*", undefined])(
  "a matcher that the user widened to %p stays",
  (matcher) => {
    const text = startingWith({ matcher, hooks: OURS.hooks });
    const box = withSettings(text);
    box.ok("setup");
    expect(box.read(FILE)).toBe(text);
  },
);

test("doctor warns when the file that holds the hook switches all hooks off", () => {
  const box = machine([], { files: { [FILE]: '{"disableAllHooks": true}' } });
  box.ok("hook", "install");
  const finding = box.json("doctor").findings.find(({ name }) => name === "hooks");
  expect(finding).toMatchObject({ status: "warning", message: expect.stringContaining("disableAllHooks") });
});

test("read-only settings are not replaced, though their folder would allow it", async () => {
  const user = emptyHome();
  const [folder, file] = [join(user.home, ".claude"), join(user.home, FILE)];
  const binary = copyBinaryTo(join(user.home, "bin/specflo"));
  mkdirSync(folder);
  chmodSync(folder, 0o777);
  writeFileSync(file, "{}\n");
  const result = await user.whileReadOnly(file, () => user.run([binary, "hook", "install", "--scope", "user"]));
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("is read-only") });
  expect(readFileSync(file, "utf8")).toBe("{}\n");
});
