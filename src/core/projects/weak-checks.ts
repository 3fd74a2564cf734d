const ALWAYS_PASSES = /^(?:(?:\/usr)?\/bin\/|(?:ba)?sh -c )?(?:true|:|echo|printf|pwd|sleep|exit(?=\s+0$|$))(?:\s|$)/;
/** A pipeline exits as its last stage does, so `npm test | tail` hides a failure. */
const PASSES_ALL_THROUGH = /^(?:cat|tee|head|tail|sort|wc)(?:\s|$)/;
const QUOTED = /'[^']*'|"(?:[^"\\]|\\.)*"|\\./gs;

/** Whether a command passes whatever the code does: `true`, a bare `echo`, anything that ends in `|| true`. */
export function cannotFail(command: string): boolean {
  if (!/true|:|echo|printf|pwd|sleep|exit|\||#|&\s*$/.test(command)) return false;
  const bare = command
    .replace(QUOTED, "x")
    .replace(/(?:^|\s)#.*$/gm, "")
    .trim()
    .replace(/;$/, "");
  const statements = bare.split(/[;\n]/);
  // With these, something other than the last command can decide the exit code.
  if (/\bset\s+-\w*[eo]|\bexit\s+[^0\s]|\bexec\b/.test(bare)) return false;
  const last = statements.at(-1)?.trim() ?? "";
  if (last === "" || /[^&]&$/.test(last)) return true;

  const passes = (pipeline: string): boolean => {
    const stages = pipeline.split("|");
    const end = stages.at(-1)?.trim() ?? "";
    return ALWAYS_PASSES.test(end) || (stages.length > 1 && PASSES_ALL_THROUGH.test(end));
  };
  const [first = "", ...rest] = last.split(/(&&|\|\|)/);
  let certain = passes(first);
  for (let index = 0; index < rest.length; index += 2) {
    const next = passes(rest[index + 1] ?? "");
    certain = rest[index] === "||" ? certain || next : certain && next;
  }
  return certain;
}
