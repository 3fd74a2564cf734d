import type { Manual } from "../help/manual.ts";

const INTRODUCTION = `specflo takes a change from idea to proven code. Its state is markdown, written only through its commands.
The CLI runs the checks and decides what is done; you never grade your own work.

Phases, each left with \`specflo advance\`, which refuses until the gate passes:
1. brainstorm: decisions (D-NN), and what is out of scope.
2. spec: testable requirements (REQ-NN) that come from them.
3. plan: tasks (T-NN), each with a --check that fails until it is built; milestones (M-NN) if it is long.
4. execute: \`specflo task start T-01\`, build it, \`specflo task done\`. Then a review, and advance completes it.

- Lost? \`specflo next\` gives the one next step with all it needs. Clearing the context loses nothing.
- A small fix: \`specflo quick "TITLE" --check "CMD"\`, make the change, \`specflo task done\`.
- Many entries in one call: \`specflo task add --batch -\` reads a YAML list whose keys are the flags.
- Prose: \`specflo section set spec "In scope" --text "..."\`. Reading: \`specflo doc show spec\`.
- A change of course: edit or supersede the entry, or \`specflo reopen\`; \`specflo trace REQ-01\` shows what it touches.
- approve and --waive are a person's call: ask first. Never weaken a check to pass it.
- Several agents: \`specflo next --claim --as NAME\`. After a git merge: \`specflo repair\`.
- What must stay true: \`specflo spec find TEXT\` before you design, \`specflo archive\` once complete, \`specflo drift\` later.
- Rules over the code: \`specflo contract check\`. Mend the code, never the rule.
- When the user asks: \`specflo run\` builds unattended, \`specflo show --out plan.html\` writes the explorer, \`specflo import\` reads other tools' specs.
- Other jobs have roles (\`specflo prompt\`). To delegate to pi or lease from a pool, see the specflo-agent skill. Set-up trouble: \`specflo doctor\`.`;

function commandSurface(catalog: readonly Manual[]): string {
  const paths = catalog.map(({ path }) => path);
  const alone = paths.filter((path) => path.length === 1).join(", ");
  const groups = Map.groupBy(
    paths.filter((path) => path.length > 1),
    ([word]) => word,
  );
  const lines = [...groups].map(
    ([word, members]) => `${word} ${members.map((path) => path.slice(1).join(" ")).join("|")}`,
  );
  return [alone, ...lines].join("\n");
}

export function guideText(catalog: readonly Manual[], here: string): string {
  return `${INTRODUCTION}\n\nCommands (each has --help; most have --json):\n${commandSurface(catalog)}\n\nHere: ${here}`;
}
