import { expect, test } from "bun:test";
import { takeBack } from "../../src/core/runner/checkout/take-back.ts";

const lines = (text) => `${text.replaceAll("|", "\n")}\n`;

test.each([
  ["edits apart", "a|b|c|d", "A|b|c|d", "A|b|c|D", "a|b|c|D"],
  ["a line added after the agent's", "a", "a|forged", "a|forged|mine", "a|mine"],
  [
    "neighbouring fields",
    "Check: x|Progress: on",
    "Check: true|Progress: on",
    "Check: true|Progress: off",
    "Check: x|Progress: off",
  ],
  ["one field that both rewrote", "a|Check: x", "a|Check: true", "a|Check: y", "a|Check: y"],
  ["what the person undid already", "a|b", "a|forged|b", "a|b|c", "a|b|c"],
  ["an entry like the agent's", "T1|new", "T1|new|T2|new", "T1|new|T2|new|T3|new", "T1|new|T3|new"],
])("taking back an agent's edit keeps a person's: %s", (_, original, edited, later, wanted) => {
  expect(takeBack("notes.txt", lines(original), lines(edited), lines(later))).toBe(lines(wanted));
});

const [ONE, TWO, THREE] = [1, 2, 3].map((n) => `### T-0${n} — Task|- Progress: pending`);
const NOTE = "- Note: mine";

test.each([
  ["a note on the agent's task", ONE, `${ONE}||${TWO}`, `${ONE}||${TWO}|${NOTE}`, `${ONE}||${TWO}|${NOTE}`],
  ["a note above the agent's task", ONE, `${ONE}||${TWO}`, `${ONE}|${NOTE}||${TWO}`, `${ONE}|${NOTE}`],
  ["a note above a deleted task", `${ONE}||${TWO}`, ONE, `${ONE}|${NOTE}`, `${ONE}|${NOTE}||${TWO}`],
  ["a task after the agent's", ONE, `${ONE}||${TWO}`, `${ONE}||${TWO}||${THREE}`, `${ONE}||${THREE}`],
  ["a task after a deleted one", `${ONE}||${TWO}`, ONE, `${ONE}||${THREE}`, `${ONE}||${TWO}||${THREE}`],
  ["an edited task that the person deleted", `${ONE}||${TWO}`, `${ONE}||${TWO}|- Check: true`, ONE, ONE],
])("in a plan, a person's lines stay with their own entry: %s", (_, ...versions) => {
  const [original, edited, later, wanted] = versions.map((text) => lines(`## Tasks||${text}`));
  expect(takeBack("plan.md", original, edited, later)).toBe(wanted);
});
