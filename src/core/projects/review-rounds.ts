import { requireFieldSize } from "../documents/entry-edits.ts";
import { bodyStartOf, editFrontMatter, frontMatterText } from "../documents/front-matter.ts";
import { eolOf, withEol } from "../documents/lines.ts";
import { SpecfloError } from "../errors.ts";
import { eventsOf } from "../ledger/events.ts";
import { readLedger } from "../ledger/ledger.ts";
import { today } from "../workspace/clock.ts";
import type { ProjectDraft } from "./draft.ts";
import { formatKeys } from "./project.ts";
import { contentHash, latestRound, ofFlag, type ReviewSubject, roundFile, VERDICTS, type Verdict } from "./reviews.ts";

const skeleton = (round: number): string =>
  `# Review round ${round}\n\n## Scope reviewed\n\n## Findings\n\n## Verdict\n`;

/** Opens the next round, or returns the one that is open. The ledger remembers numbers whose files were deleted. */
export function startRound(draft: ProjectDraft, of: ReviewSubject): { file: string; created: boolean } {
  if (of !== "code") draft.requireDocument(of);
  const latest = latestRound(draft, of);
  if (latest?.verdict === "") return { file: latest.file, created: false };
  const used = eventsOf(readLedger(draft.dir, /"review"/g), "review").filter((event) => event.of === of);
  const round = used.reduce((highest, event) => Math.max(highest, Number(event.round) || 0), latest?.number ?? 0) + 1;
  const file = roundFile(of, round);
  const keys = formatKeys({ round, verdict: "", date: "", sha: "", reason: "", of: of === "code" ? undefined : of });
  draft.stage(file, `${frontMatterText(keys)}\n${skeleton(round)}`);
  draft.record({ event: "review", of, round });
  return { file, created: true };
}

export interface Closing {
  readonly verdict: string;
  readonly reason?: string;
  /** The reviewer's report, which becomes the round's body. */
  readonly report?: string;
  readonly sha: string;
}

export function closeRound(
  draft: ProjectDraft,
  of: ReviewSubject,
  closing: Closing,
): { file: string; verdict: Verdict } {
  const { reason, report, sha } = closing;
  const verdict = VERDICTS.find((known) => known === closing.verdict.trim().toLowerCase());
  if (!verdict) throw new SpecfloError("invalid-input", `--verdict must be one of ${VERDICTS.join(", ")}.`);
  if (verdict === "waived" && !reason?.trim())
    throw new SpecfloError("invalid-input", "A waived review needs --reason.");
  const round = latestRound(draft, of);
  if (round?.verdict !== "") {
    throw new SpecfloError(
      "no-open-round",
      `No review round is open. Run \`specflo review start${ofFlag(of)}\` first.`,
    );
  }
  const { file, number, body } = round;
  const squeezed = (text: string): string => text.replace(/\s+/g, "");
  if (report !== undefined && squeezed(body) !== squeezed(skeleton(number)) && squeezed(body) !== "") {
    throw new SpecfloError(
      "round-written",
      `${draft.label(file)} has been written in, so --file would lose that. Leave --file out.`,
    );
  }

  const keys = {
    verdict,
    date: today(draft.now),
    sha,
    ...(reason ? { reason: requireFieldSize("--reason", reason) } : {}),
    ...(of === "code" ? {} : { content: contentHash(draft, of) }),
  };
  const text = editFrontMatter(draft.text(file) ?? "", draft.label(file), formatKeys(keys));
  const newBody = report === undefined ? null : `\n${report.replaceAll("\r\n", "\n").trimEnd()}\n`;
  draft.stage(file, newBody === null ? text : text.slice(0, bodyStartOf(text)) + withEol(newBody, eolOf(text)));
  draft.record({ event: "verdict", of, round: number, verdict, reason });
  return { file, verdict };
}
