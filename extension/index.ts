import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

const FEATURES = import.meta.glob<{ default: (pi: ExtensionAPI) => void }>("./features/*.ts", { eager: true });
const ROLL_CALL = "specflo:roll-call";

export default function specflo(pi: ExtensionAPI): void {
  if (anotherCopyAnswers(pi)) return;
  for (const feature of Object.values(FEATURES)) feature.default(pi);
}

/**
 * pi loads a user copy and a project copy side by side, and would rename their commands. The first one loaded serves.
 * The event bus calls listeners at once and drops them at each reload or new session, so the choice is made afresh.
 */
function anotherCopyAnswers(pi: ExtensionAPI): boolean {
  let answered = false;
  pi.events.emit(ROLL_CALL, () => {
    answered = true;
  });
  if (!answered) pi.events.on(ROLL_CALL, (answer) => (answer as () => void)());
  return answered;
}
