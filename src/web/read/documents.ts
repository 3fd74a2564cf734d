import type { Document } from "../../core/documents/document.ts";
import { ARTIFACT_NAMES } from "../../core/projects/artifacts.ts";
import { REVIEW_SUBJECTS, type Round, readRound, roundFiles } from "../../core/projects/reviews.ts";
import type { DocumentView, ReviewView } from "../model.ts";
import { type Redact, renderMarkdown } from "./markdown.ts";
import type { ShownFiles } from "./shown-files.ts";

export function documentViews(files: ShownFiles, redact: Redact): DocumentView[] {
  return ARTIFACT_NAMES.map((name) => {
    const document = files.document(name);
    const error = files.faults.get(name) ?? null;
    return { name, file: files.label(`${name}.md`), error, blocks: document ? blocksOf(document, redact) : [] };
  });
}

function blocksOf({ text, bodyStart, entries }: Document, redact: Redact): DocumentView["blocks"] {
  const blocks: DocumentView["blocks"][number][] = [];
  let at = bodyStart;
  for (const entry of entries) {
    blocks.push(renderMarkdown(text.slice(at, entry.start), redact), entry.id);
    at = entry.end;
  }
  blocks.push(renderMarkdown(text.slice(at), redact));
  return blocks.filter((block) => block.length > 0);
}

/** The latest first. */
export function reviewViews(files: ShownFiles, redact: Redact): ReviewView[] {
  const rounds = REVIEW_SUBJECTS.flatMap((of) =>
    roundFiles(files, of).flatMap((round) => files.tolerating(round.file, () => readRound(files, of, round)) ?? []),
  );
  return rounds.map((round) => reviewView(round, redact)).reverse();
}

function reviewView({ file, of, number, verdict, voided, date, sha, reason, body }: Round, redact: Redact): ReviewView {
  return {
    file,
    title: `Round ${number} of the ${of}`,
    verdict: voided ? "voided" : verdict || "open",
    facts: [date, sha.slice(0, 7), reason].filter(Boolean),
    body: renderMarkdown(body.replace(/^\s*# Review round \d+[ \t]*\r?$/m, ""), redact),
  };
}
