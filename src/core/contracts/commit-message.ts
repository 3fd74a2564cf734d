/** `T-07`, `#12`, `owner/repo#12` or `GH-12`. */
const REFERENCE = /\b(?:T|GH)-\d+\b|(?<!&)#\d+\b/i;
/** Subjects that git writes itself. */
const GENERATED = /^(?:Merge |Revert "|Reapply "|(?:fixup|squash|amend)! )/;
/** Under `commit --verbose`, the diff follows this line. */
const SCISSORS = /^\S+ -+ >8 -+\r?$/m;

/** Comments do not count: git's own name the branch and the files, which may hold an ID. */
export function namesItsWork(message: string, commentMarker = "#"): boolean {
  const lines = (message.split(SCISSORS)[0] ?? "").split("\n");
  const isComment = (line: string): boolean => line.startsWith(commentMarker) && !/^#\d/.test(line);
  const text = lines
    .filter((line) => !isComment(line))
    .join("\n")
    .trim();
  return GENERATED.test(text) || REFERENCE.test(text);
}
