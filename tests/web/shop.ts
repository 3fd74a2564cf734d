import { add, finish } from "../support/projects.ts";

const DECISIONS = [
  [
    "Keep a gift card's balance as a list of movements",
    "A sum of movements can be audited, and a refund is one more row.",
  ],
  ["Hold the amount at checkout and capture it on shipping", "A cancelled order must give its money back by itself."],
  ["Codes are 16 characters, stored only as a hash", "A leaked table must not be spendable."],
];

const REQUIREMENTS = [
  ["A card's balance is the sum of its movements", "D-01", "Issuing 50 and spending 20 leaves 30."],
  ["A card can pay part of an order", "D-02", "The rest goes to the shopper's other payment method."],
  ["Cancelling an order restores the balance", "D-01, D-02", "The hold is released at once."],
  ["Codes cannot be guessed or read back", "D-03", "Five wrong codes lock the form for a minute."],
];

const TASKS = [
  ["Add the movements table", "REQ-01", "M-01", ""],
  ["Generate and hash card codes", "REQ-04", "M-01", ""],
  ["Issue a card from the admin page", "REQ-01", "M-01", "T-01, T-02"],
  ["Hold an amount during checkout", "REQ-02", "M-02", "T-01"],
  ["Rate-limit the redeem form", "REQ-04", "M-02", "T-02"],
  ["Split an order between card and bank", "REQ-02", "M-02", "T-04"],
  ["Release the hold on cancellation", "REQ-03", "M-02", "T-04"],
  ["Email the code to its recipient", "REQ-04", "M-02", "T-03"],
  ["Refund a split order to both sources", "REQ-03", "M-02", "T-06, T-07"],
  ["Show the balance in the account page", "REQ-01", "M-02", "T-03"],
  ["Put refunds in the monthly report", "REQ-03", "M-02", "T-09"],
];

/** A made-up shop's gift cards, part built: T-01 to T-04 are proven, T-06 is in progress and T-08 is blocked. */
export function buildShop(box) {
  const section = (artifact, heading, text) => box.ok("section", "set", artifact, heading, "--text", text);
  box.ok("new", "Gift cards", "--summary", "Sell gift cards and let shoppers pay with them at checkout.");
  add(
    box,
    "decision",
    DECISIONS.map(([text, rationale]) => ({ text, rationale })),
  );
  section(
    "brainstorm",
    "Current understanding",
    "Shoppers ask for **gift cards** every winter. They must work beside a bank card.",
  );
  section("brainstorm", "Out of scope", "- Physical cards\n- Other currencies");
  box.ok("advance");
  add(
    box,
    "requirement",
    REQUIREMENTS.map(([text, from, acceptance]) => ({ text, from, acceptance })),
  );
  section("spec", "Objective", "A shopper can buy a card, send it to a friend, and spend it over several orders.");
  section("spec", "In scope", "| Step | Page |\n|---|---|\n| Buy | `/gift` |\n| Spend | `/checkout` |");
  section("spec", "Out of scope", "Expiry dates.");
  box.ok("advance");
  add(box, "milestone", [
    { text: "Cards exist", exit: "An admin can issue a card" },
    { text: "Cards pay for orders", exit: "An order is paid with a card" },
  ]);
  add(
    box,
    "task",
    TASKS.map(([text, from, milestone, after], index) => {
      const acceptance = "Its test passes against a fresh database.";
      return {
        text,
        from,
        milestone,
        acceptance,
        check: `test -f built/${index + 1}`,
        ...(after && { depends_on: after }),
      };
    }),
  );
  box.ok("review", "start", "--of", "plan");
  const stdin = "## Findings\n\nT-09 needs a case for a card that has been emptied since.\n";
  box.ok("review", "done", "--of", "plan", "--verdict", "ready-to-merge", "--file", "-", { stdin });
  box.ok("advance");
  box.run("verify", "T-04");
  for (const number of [1, 2, 3, 4]) box.write(`built/${number}`, "");
  finish(box, "T-01", "T-02", "T-03", "T-04");
  box.ok("task", "start", "T-06");
  box.ok("task", "block", "T-08", "--reason", "The mail provider has not approved the sender address");
  return box;
}
