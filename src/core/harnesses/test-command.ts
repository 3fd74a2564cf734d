import { existsSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../errors.ts";
import { readText } from "../workspace/files.ts";

interface Clue {
  readonly file: string;
  /** What the file must hold. */
  readonly pattern?: RegExp;
  /** A file that must be there too. */
  readonly beside?: string;
  readonly command: string;
}

const NPM_SCRIPT = /"scripts"\s*:\s*\{(?:"(?:[^"\\]|\\.)*"|[^"}])*?"test"\s*:\s*"(?!echo \\"Error: no test|")/;
const packageScript = (command: string, beside?: string): Clue => ({
  file: "package.json",
  pattern: NPM_SCRIPT,
  beside,
  command,
});
const pytest = (command: string, beside?: string): Clue => ({
  file: "pyproject.toml",
  pattern: /\bpytest\b/,
  beside,
  command,
});

/** The first that fits wins, so a repo's own script comes before its language's usual command. */
const CLUES: readonly Clue[] = [
  packageScript("pnpm test", "pnpm-lock.yaml"),
  packageScript("yarn test", "yarn.lock"),
  packageScript("bun run test", "bun.lock"),
  packageScript("bun run test", "bun.lockb"),
  packageScript("npm test"),
  { file: "Makefile", pattern: /^test\s*:(?!=)/m, command: "make test" },
  { file: "justfile", pattern: /^test\b[^:\n]*:(?!=)/m, command: "just test" },
  { file: "Cargo.toml", command: "cargo test" },
  { file: "go.mod", command: "go test ./..." },
  pytest("uv run pytest", "uv.lock"),
  pytest("poetry run pytest", "poetry.lock"),
  pytest("pytest"),
  { file: "pytest.ini", command: "pytest" },
  { file: "deno.json", command: "deno test" },
  { file: "mix.exs", command: "mix test" },
  { file: "gradlew", command: "./gradlew test" },
  { file: "pom.xml", command: "mvn test" },
  { file: ".rspec", command: "bundle exec rspec" },
];

/** The command that seems to run the repo's tests, judged from its files alone. */
export function guessTestCommand(root: string): string | null {
  const fits = ({ file, pattern, beside }: Clue): boolean => {
    const text = attempt(() => readText(join(root, file)));
    return typeof text === "string" && (pattern?.test(text) ?? true) && (!beside || existsSync(join(root, beside)));
  };
  return CLUES.find(fits)?.command ?? null;
}
