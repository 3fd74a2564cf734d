import { fingerprint } from "../documents/fingerprint.ts";
import { bodyStartOf, readFrontMatter } from "../documents/front-matter.ts";
import { applySplices } from "../documents/lines.ts";
import { scalarText } from "../documents/yaml-read.ts";
import { attempt, SpecfloError } from "../errors.ts";
import type { ProjectFiles } from "./project-files.ts";

/** What a round reviews. `code` is the final round. */
export const REVIEW_SUBJECTS = ["spec", "plan", "code"] as const;
export const VERDICTS = ["ready-to-merge", "changes-requested", "waived"] as const;
export type ReviewSubject = (typeof REVIEW_SUBJECTS)[number];
export type Verdict = (typeof VERDICTS)[number];

export interface RoundFile {
  readonly file: string;
  readonly number: number;
}

export interface Round extends RoundFile {
  readonly of: ReviewSubject;
  /** Empty while the round is open. */
  readonly verdict: string;
  readonly date: string;
  readonly sha: string;
  readonly reason: string;
  /** The artifact was edited after the verdict. Never so for the final round. */
  readonly voided: boolean;
  readonly passing: boolean;
  readonly body: string;
}

/** Earlier rounds have names of their own, so that the Python specflo never takes one for the final round. */
export function roundFile(of: ReviewSubject, number: number): string {
  return of === "code" ? `review-${number}.md` : `review-${of}-${number}.md`;
}

export const ofFlag = (of: ReviewSubject): string => (of === "code" ? "" : ` --of ${of}`);

/** The rounds on disk, lowest first. */
export function roundFiles(files: ProjectFiles, of: ReviewSubject): RoundFile[] {
  const prefix = roundFile(of, 0).slice(0, -"0.md".length);
  const numbered = files.fileNames().flatMap((file) => {
    const digits = file.startsWith(prefix) ? /^(\d{1,9})\.md$/.exec(file.slice(prefix.length))?.[1] : undefined;
    return digits ? [{ file, number: Number(digits) }] : [];
  });
  return numbered.sort((a, b) => a.number - b.number);
}

/** A round whose front matter cannot be read is open. */
export function readRound(files: ProjectFiles, of: ReviewSubject, { file, number }: RoundFile): Round {
  const text = files.text(file) ?? "";
  const keys = attempt(() => readFrontMatter(text, files.label(file)));
  const value = (key: string): string => (keys instanceof SpecfloError ? "" : (scalarText(keys.get(key)) ?? ""));
  const verdict = value("verdict").trim().toLowerCase().replace(/[ _]/g, "-");
  const voided = of !== "code" && verdict !== "" && value("content") !== contentHash(files, of);
  const passing = !voided && (verdict === "ready-to-merge" || verdict === "waived");
  const [date, sha, reason] = [value("date"), value("sha"), value("reason")];
  return { of, number, file, verdict, date, sha, reason, voided, passing, body: text.slice(bodyStartOf(text)) };
}

export function latestRound(files: ProjectFiles, of: ReviewSubject): Round | null {
  const latest = roundFiles(files, of).at(-1);
  return latest ? readRound(files, of, latest) : null;
}

/** Fields that record the work on an entry rather than what it asks for. */
export const BOOKKEEPING = ["progress", "proof", "waived", "approved", "claim", "blocked", "note"];

/** Covers all that a reviewer judged, and not progress marks, dates or spacing. */
export function contentHash(files: ProjectFiles, of: "spec" | "plan"): string {
  const document = files.document(of);
  if (!document) return "";
  const marks = document.entries.flatMap(({ fields }) => fields.filter(({ key }) => BOOKKEEPING.includes(key)));
  const cuts = [{ start: 0, end: document.bodyStart }, ...marks].map(({ start, end }) => ({ start, end, text: "" }));
  const content = applySplices(document.text, cuts).replace(/^> Complete \(.*$/m, "");
  return fingerprint(content.replace(/\s+/g, " ").trim());
}

/** Why the latest round does not let the project move on, or null if it does. */
export function reviewIssue(files: ProjectFiles, of: ReviewSubject): string | null {
  const round = latestRound(files, of);
  const start = `\`specflo review start${ofFlag(of)}\``;
  if (!round) return `The ${of} has not been reviewed. Open a round with ${start}.`;
  const label = files.label(round.file);
  if (round.verdict === "")
    return `${label} is open. Close it with \`specflo review done${ofFlag(of)} --verdict VERDICT\`.`;
  if (round.passing) return null;
  if (round.verdict === "changes-requested")
    return `${label} asks for changes. Make them, then open a new round with ${start}.`;
  if (round.voided) return `${of}.md was edited after ${label} closed, which voids it. Open a new round with ${start}.`;
  return `${label} has the unknown verdict "${round.verdict}". Open a new round with ${start}.`;
}
