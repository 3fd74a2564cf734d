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
  expect(takeBack(lines(original), lines(edited), lines(later))).toBe(lines(wanted));
});
