/** One command hook, in the format that Claude Code and Codex share. */
export interface Wiring {
  readonly subject: string;
  readonly event: string;
  readonly matcher: string;
  /** What any form of the command starts with. */
  readonly stem: string;
  readonly command: string;
}

// Codex ties its approval to the exact entry, so a change here makes every user approve the hook again.

export const RESEED: Wiring = {
  subject: "session hook",
  event: "SessionStart",
  matcher: "startup|clear|resume",
  stem: "specflo hook reseed",
  command: "specflo hook reseed --format claude",
};

export const EDITED: Wiring = {
  subject: "edit hook",
  event: "PostToolUse",
  matcher: "Write|Edit",
  stem: "specflo hook edited",
  command: "specflo hook edited",
};

export function groupOf({ matcher, command }: Wiring): object {
  return { matcher, hooks: [{ type: "command", command }] };
}

/** A whole settings file that holds just these hooks. */
export function settingsOf(wirings: readonly Wiring[]): object {
  return { hooks: Object.fromEntries(wirings.map((wiring) => [wiring.event, [groupOf(wiring)]])) };
}
