import { expect, test } from "bun:test";
import { sandbox } from "../support/sandbox.ts";
import { check, places } from "./fixtures.ts";

// Joined here so that this file holds no token.
const TOKEN = ["ghp", "0123456789abcdefghijABCDEFGHIJ012345"].join("_");
const PASSWORD = "tr0ub4dor&3";

function packed(files) {
  const box = sandbox({ init: false, git: true, files });
  box.ok("contract", "init");
  return box;
}

test("the packs catch a planted fault of each kind", () => {
  const box = packed({
    "src/a.ts": `const dbPassword = "${PASSWORD}";\nconst out = eval(input);\ndb.query(\`select * from t where id = \${id}\`);\n`,
    "src/page.tsx": "<img src={logo} />\n",
    ".env": `GITHUB_TOKEN=${TOKEN}\n`,
    "e2e/pay.spec.ts": `vi.mock("./bank");\n${["test", "only"].join(".")}("a", go);\nit.skip("b", go);\ntest("c", () => {\n  pay();\n});\n`,
  });
  const { violations, faults } = check(box);
  expect(faults).toEqual([]);
  expect(violations.map(({ rule }) => rule).sort()).toEqual([
    "ACCESS-001",
    "INJECT-001",
    "INJECT-002",
    "SECRET-001",
    "SECRET-003",
    "TESTS-001",
    "TESTS-002",
    "TESTS-003",
    "TESTS-004",
  ]);
});

test("the packs leave ordinary code alone", () => {
  const box = packed({
    "src/a.ts": [
      "// never eval(input)",
      "const text = readFileSync(path, 'utf8');",
      "const password = process.env.PASSWORD, secretKey = 'SECRET_KEY_NAME';",
      "const match = pattern.exec(prefix + name);",
      "node.innerHTML = '<b>' + '</b>';",
      "class Interpreter { eval(node) { return node; } }",
    ].join("\n"),
    "src/a.py": 'def login():\n    """Such as:\n\n    password = "abc123xyz"\n    """\n    model.eval()\n',
    "src/page.tsx": '<img\n  onError={() => hide()}\n  alt="Logo"\n/>\n<img {...props} />\n',
    "src/a.test.ts": 'test("a", async () => {\n  if (x) {\n    go();\n  }\n\n  expect(x).toBe(1);\n});\n',
  });
  expect(check(box)).toMatchObject({ violations: [], faults: [], warnings: [], counts: { files: 4 } });
});

test("a matched secret appears in no output and not in the baseline", () => {
  const box = packed({ "src/a.ts": `eval(run("${TOKEN}")); const password = "${PASSWORD}";` });
  const outputs = ["text", "json", "sarif", "github"].map((format) => box.run("contract", "check", "--format", format));
  outputs.push(box.run("hook", "edited", "src/a.ts"));
  box.ok("contract", "baseline");
  for (const output of [
    ...outputs.map(({ stdout, stderr }) => stdout + stderr),
    box.read("docs/contracts/baseline.json"),
  ]) {
    expect(output).toContain("SECRET-003");
    expect(output).not.toContain(TOKEN.slice(4, 14));
    expect(output).not.toContain(PASSWORD.slice(0, 6));
  }
});

test("init writes only the packs named, keeps an edited one and refuses an unknown one", () => {
  const box = sandbox({ init: false, git: true, files: { "docs/contracts/secrets.yml": "# mine\n" } });
  expect(box.run("contract", "init", "injection", "nope").code).toBe(2);
  const { packs } = box.json("contract", "init", "secrets", "test-integrity");
  expect(packs.map(({ created }) => created)).toEqual([false, true]);
  expect(box.git("status", "--porcelain")).toBe("?? docs/contracts/test-integrity.yml");
});

test("an unquoted password in a settings file is caught, and a reference to one is not", () => {
  const box = packed({
    ".env": `PORT=80\nDB_PASSWORD=${PASSWORD}\n`,
    ".env.example": `DB_PASSWORD=${PASSWORD}\n`,
    "deploy/app.yml": `secret: tls-cert-v2\napi_key: $API_KEY_2\npassword: ${PASSWORD} # live\n`,
  });
  expect(places(box)).toEqual([".env:2:1", "deploy/app.yml:3:1"]);
});

test("lines of spaces in a test and a long inline image raise no alarm", () => {
  const box = packed({
    "src/a.test.ts": `test("a", () => {\n${"  go();\n  \n".repeat(60)}  expect(x).toBe(1);\n});\n`,
    "src/a.html": `<img src="data:image/png;base64,${"A".repeat(5000)}" alt="Logo">`,
  });
  expect(check(box)).toMatchObject({ violations: [], faults: [] });
});

test("a baseline holds no hash of a secret that git does not hold", () => {
  const box = packed({ "src/a.ts": "eval(input);" });
  box.write(".env", `DB_PASSWORD=${PASSWORD}\n`);
  expect(box.run("contract", "baseline")).toMatchObject({ code: 1, stderr: expect.stringContaining(".env:1:1") });
  box.write(".gitignore", ".env\n");
  expect(box.json("contract", "baseline")).toMatchObject({ ok: true, counts: { held: 1 } });
});
